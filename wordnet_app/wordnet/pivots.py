"""A project's pivot: a read-only wordnet that lends its concepts and its hierarchy.

The pivot that was last replaced stays in the database, unseen, so that the change can be undone.
"""

from collections.abc import Iterable, Iterator, Mapping

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.targets import Prefix, Target
from pipeline.wordnet import records
from pipeline.wordnet.borrowing import offset_of
from pipeline.wordnet.linking import Concept
from pipeline.wordnet.report import Report
from wordnet_app.db import bulk
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor, changing, next_revision
from wordnet_app.history.reverting.effects import effects_of
from wordnet_app.models import (
    Candidate,
    Decision,
    Job,
    Project,
    Proposal,
    Synset,
    Wordnet,
)
from wordnet_app.models.lexicon import NUMBER_BITS
from wordnet_app.wordnet import borrowed
from wordnet_app.wordnet.relinking import Pivot, Relinking, removed_hypernyms
from wordnet_app.wordnet.storing import choose, remove, store


def set_pivot(
    project: Project,
    stream: Iterable[records.Record],
    ili_of: Mapping[str, str],
    report: Report,
    job: Job | None = None,
) -> Wordnet:
    """`ili_of` maps Princeton offsets to ILIs, for whichever of the two wordnets lacks them."""
    pivot = read_pivot(project, stream, ili_of, report, job)
    switch(project, pivot, report, job.user if job else None)
    return pivot


def drop_pivot(project: Project, user: User | None = None) -> None:
    switch(project, None, Report(), user)


def read_pivot(
    project: Project,
    stream: Iterable[records.Record],
    ili_of: Mapping[str, str],
    report: Report,
    job: Job | None = None,
) -> Wordnet:
    """Stored, but not yet the project's pivot."""
    with bulk_allocation():
        storers = store(_with_both_names(stream, ili_of), project, job)
    pivot = choose(storers, "en").wordnet
    for other in storers:
        if other.wordnet != pivot:
            report.add(_("Further lexicons, left out of the pivot"), other.wordnet.lexicon.uid)
            remove(other.wordnet)
    return pivot


def _with_both_names(
    stream: Iterable[records.Record], ili_of: Mapping[str, str]
) -> Iterator[records.Record]:
    offsets = {ili: offset for offset, ili in ili_of.items()}
    for record in stream:
        if ili_of and isinstance(record, records.Synset):
            if not record.ili:
                record.ili = ili_of.get(offset_of(record), "")
            elif record.ili in offsets and offset_of(record) != offsets[record.ili]:
                record.extra = record.extra | {"dc:identifier": f"ENG30-{offsets[record.ili]}"}
        yield record


def has_ilis(pivot_id: int) -> bool:
    return Synset.objects.filter(wordnet=pivot_id, ili__startswith="i").exclude(ili="").exists()


def lack_of_ilis() -> str:
    return _(
        "This pivot has no interlingual ids (ILIs), so the Open Multilingual Wordnet and wn "
        "cannot follow links to it. Set it again with CILI's ili-map-pwn30.tab as its ILI map; "
        "all links are kept."
    )


def preview(project: Project, pivot: Wordnet, report: Report) -> None:
    """Say what `switch` would do."""
    Relinking(project.wordnet, Pivot(pivot)).describe(report)
    if not has_ilis(pivot.pk):
        report.note(lack_of_ilis())


def switch(project: Project, pivot: Wordnet | None, report: Report, user: User | None) -> None:
    concepts = Pivot(pivot) if pivot else None
    project.refresh_from_db()
    # Reading a pivot takes seconds, which nobody need wait for.
    earlier: dict[Wordnet | None, Pivot] = {}
    if pivot and project.pivot:
        earlier[project.pivot] = Pivot(project.pivot)
    with bulk_allocation(), changing(project, user, "pivot:set") as editor:
        project.refresh_from_db()
        old = project.pivot
        editor.update(project, pivot=pivot)
        if pivot:
            verb = _("Replaced the pivot with %s") if old else _("Set the pivot to %s")
            editor.describe(verb % pivot.lexicon)
        else:
            editor.describe(_("Removed the pivot"))
        relinking = _follow_switch(editor, old, pivot, concepts, earlier.get(old))
    relinking.describe(report)
    if pivot and not has_ilis(pivot.pk):
        report.note(lack_of_ilis())
    set_aside = project.wordnets.filter(published=False, job=None) | previewed(project)
    for unused in set_aside.exclude(pk=old.pk if old else 0):
        remove(unused)


def previewed(project: Project) -> QuerySet[Wordnet]:
    """Pivots that were read to see what would follow, and have not been taken."""
    return project.wordnets.filter(
        published=False, job__kind="set_pivot", job__state=Job.State.DONE
    )


def _follow_switch(
    editor: Editor,
    old: Wordnet | None,
    new: Wordnet | None,
    concepts: Pivot | None,
    old_concepts: Pivot | None = None,
) -> Relinking:
    relinking = Relinking(editor.wordnet, concepts)
    relinking.apply()
    if old:
        Wordnet.objects.filter(pk=old.pk).update(published=False, job=None)
        _move_queue(editor.project, old, old_concepts, concepts)
    if new:
        Wordnet.objects.filter(pk=new.pk).update(published=True)
    next_revision(editor.project)
    return relinking


def _move_queue(project: Project, old: Wordnet, before: Pivot | None, new: Pivot | None) -> None:
    """Proposals, decisions and concept cards follow their concepts into the new pivot."""
    old_rows = Synset.objects.of(old.pk)
    proposals = list(Proposal.objects.filter(synset__in=old_rows).only("target", "synset"))
    decisions = list(project.decisions.filter(target__startswith=Prefix.PIVOT.value))
    cards = list(project.candidates.exclude(concept=""))
    if not (proposals or decisions or cards):
        return
    moved: dict[str, str] = {}
    if new:
        before = before or Pivot(old)
        ids = {row.aim.name for row in (*proposals, *decisions)} | {card.concept for card in cards}
        words = before.words_of(ids & before.keys.keys())
        moved = new.find({id: before.concepts[id]._replace(words=words[id]) for id in words})

    for keys in pieces(row.pk for row in proposals if row.aim.name not in moved):
        Proposal.objects.filter(pk__in=keys).delete()
    for keys in pieces(card.pk for card in cards if card.concept not in moved):
        Candidate.objects.filter(pk__in=keys).update(run=None, position=None)
    if not new:
        return
    for model, answers in (Proposal, proposals), (Decision, decisions):
        following = [row for row in answers if row.aim.name in moved]
        for row in following:
            id = moved[row.aim.name]
            row.target = str(Target.pivot(id))
            if (row.synset_id or 0) >> NUMBER_BITS == old.pk:
                row.synset_id = new.keys[id]
        bulk.update(model, ["target", "synset"], following)
    for card in cards:
        card.concept = moved.get(card.concept, card.concept)
    bulk.update(Candidate, ["concept"], cards)


def borrow(wordnet: Wordnet, pivot: Wordnet, report: Report) -> None:
    """For a wordnet that is imported after its pivot."""
    relinking = Relinking(wordnet, Pivot(pivot))
    relinking.apply()
    relinking.describe(report)


def follow_undo(editor: Editor) -> None:
    """Bring what depends on the pivot into line with the links, or the pivot, that came back."""
    if not editor.change.reverts_id:
        return
    project = editor.project
    project.refresh_from_db(fields=["pivot"])
    effects = effects_of(editor.change)
    switched = effects.get((Project, project.pk))
    if switched and switched.before and "pivot_id" in switched.before:
        restored = project.wordnets.filter(pk=project.pivot_id or 0).first()
        if project.pivot_id and not restored:
            raise InputError(_("That pivot is no longer kept. Set it again from its file."))
        old = project.wordnets.filter(pk=switched.before["pivot_id"] or 0).first()
        _follow_switch(editor, old, restored, Pivot(restored) if restored else None)
        return

    synsets = {
        effect.key
        for effect in effects.values()
        if effect.model is Synset and "counterpart_id" in (effect.before or effect.after or {})
    }
    relinked = _find_again(editor, synsets)
    for effect in effects.values():
        if effect.is_borrowed_link:
            synsets.add((effect.before or effect.after or {})["source_id"])
    borrowed.mend(editor, synsets)
    # Synsets may have been linked meanwhile that belong above or below these.
    removed = removed_hypernyms(editor.wordnet, editor.change.reverts_id) if relinked else set()
    for synset in relinked:
        borrowed.take_place(editor, synset, removed)


def _find_again(editor: Editor, keys: set[int]) -> list[Synset]:
    """The log may hold a link as it stood under an earlier pivot. Gives those that are linked."""
    project = editor.project
    synsets = [one for some in pieces(keys) for one in Synset.objects.filter(pk__in=some)]
    stale = [
        synset
        for synset in synsets
        if (synset.concept or synset.counterpart_id)
        and (synset.counterpart_id or 0) >> NUMBER_BITS != project.pivot_id
    ]
    rows = {}
    if stale and project.pivot:
        pivot = Pivot(project.pivot)
        found = pivot.find({synset.uid: Concept.of(synset.concept or {}) for synset in stale})
        rows = {ours: pivot.keys[theirs] for ours, theirs in found.items()}
    editor.update_each((synset, {"counterpart_id": rows.get(synset.uid)}) for synset in stale)
    return [synset for synset in synsets if synset.counterpart_id]
