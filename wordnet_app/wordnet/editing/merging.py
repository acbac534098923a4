"""Two synsets that turn out to be one."""

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.hierarchy import ancestors, implied_links
from pipeline.wordnet.relations import DOWNWARD, UPWARD
from wordnet_app.db.hierarchy import links_above, links_below, parents_in
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Sense, Synset
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing import queue
from wordnet_app.wordnet.editing.checks import (
    below_instance,
    check_not_carried,
    check_own,
    check_same_pos,
    names,
    spelling,
)
from wordnet_app.wordnet.editing.mentions import joined, redirect_sense_relations, retire_sense
from wordnet_app.wordnet.editing.senses import fill_gap, order_members


def merge(editor: Editor, old: Synset, new: Synset) -> None:
    """Merge `old` into `new`, which gains its words, glosses, examples, relations and waiting proposals."""
    _check(editor, old, new)
    order = [
        member.sense
        for synset in read_synsets([new.pk, old.pk]).values()
        for member in synset.members
    ]
    _move_senses(editor, old, new)
    order_members(editor, new, order)
    _move_relations(editor, old, new)
    _drop_implied(editor, new)
    if new.relations.filter(kind="instance_hypernym").exists() and links_below(new.pk).exists():
        raise below_instance(new)
    redirect_sense_relations(editor, old.uid, new.uid)
    queue.follow_merge(editor, old, new)
    editor.update(
        new,
        definitions=joined(new.definitions, old.definitions),
        examples=joined(new.examples, old.examples),
    )
    if old.ili and (not new.ili or (new.ili == "in" and old.ili != "in")):
        kept = {name: value for name, value in new.extra.items() if name != "ILIDefinition"}
        gained = {name: value for name, value in old.extra.items() if name == "ILIDefinition"}
        editor.update(new, ili=old.ili, extra=kept | gained)
    editor.update(
        new, counterpart_id=new.counterpart_id or old.counterpart_id, pos=new.pos or old.pos
    )
    editor.delete(old)


def _check(editor: Editor, old: Synset, new: Synset) -> None:
    check_own(editor, old, new)
    if old == new:
        raise InputError(_("Choose another synset to merge with."))
    check_same_pos(old, new)
    check_not_carried(editor, old)
    parents = parents_in(links_above([old.pk, new.pk]))
    for low, high in ((old, new), (new, old)):
        if any(
            high.pk in ancestors(step, parents, avoiding=low.pk) for step in parents.get(low.pk, ())
        ):
            message = _(
                "Other synsets lie between “%(low)s” and “%(high)s”, so merging them would make a cycle."
            )
            raise InputError(message % names(low=low, high=high))


def _move_senses(editor: Editor, old: Synset, new: Synset) -> None:
    twins = {spelling(sense.entry.lemma): sense.pk for sense in new.senses.select_related("entry")}
    if not twins and old.senses.exists():
        fill_gap(editor, new)
    for sense in old.senses.select_related("entry").order_by("pk"):
        if twin := twins.get(spelling(sense.entry.lemma)):
            retire_sense(editor, sense, Sense.objects.get(pk=twin))
        else:
            editor.update(sense, synset=new)
            editor.words.add(sense.entry.key)


def _move_relations(editor: Editor, old: Synset, new: Synset) -> None:
    """Of links that now say the same, one stays: a stated one before an implied or borrowed one."""
    pair = (old.pk, new.pk)
    rows = list(Relation.objects.filter(Q(source__in=pair) | Q(target__in=pair)))
    rows.sort(key=lambda row: (row.origin, old.pk in (row.source_id, row.target_id), row.pk))
    kept: dict[tuple, Relation] = {}
    for row in rows:
        source, target = (
            new.pk if end == old.pk else end for end in (row.source_id, row.target_id)
        )
        if source != target:
            kept.setdefault((source, row.kind, target, row.outside, row.extra.get("dc:type")), row)
    staying = set(kept.values())
    editor.delete_all(row for row in rows if row not in staying)
    editor.update_all([row for row in kept.values() if row.source_id == old.pk], source=new)
    editor.update_all([row for row in kept.values() if row.target_id == old.pk], target=new)


def _drop_implied(editor: Editor, synset: Synset) -> None:
    children = links_below(synset.pk).values_list("source", flat=True)
    parents = parents_in(links_above([synset.pk, *children]))
    for child, near, far in list(implied_links(parents)):
        if synset.pk in (child, near, far):
            upward, downward = (
                Q(source=child, kind__in=UPWARD, target=far),
                Q(source=far, kind__in=DOWNWARD, target=child),
            )
            editor.delete_all(Relation.objects.filter(upward | downward))
