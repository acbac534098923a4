"""Two synsets that turn out to be one."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.entries.relations import INHERITED_ATTRIBUTES
from pipeline.errors import InputError
from pipeline.wordnet.lemmas import spelling
from pipeline.wordnet.records import append_text
from pipeline.wordnet.relations import ANTONYMY, DOWNWARD, SYNSET_INVERSES, UPWARD
from pipeline.wordnet.rules import Hierarchy, Rule
from wordnet_app.db.extensions import with_additions
from wordnet_app.db.hierarchy import links_around
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Sense, SenseRelation, Synset
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing import queue
from wordnet_app.wordnet.editing.checks import (
    check_not_carried,
    check_own,
    check_same_pos,
    names,
    reread,
)
from wordnet_app.wordnet.editing.links import cut
from wordnet_app.wordnet.editing.mentions import joined, redirect_sense_relations, retire_sense
from wordnet_app.wordnet.editing.senses import fill_gap, order_members

# Where the heir has none of its own.
INHERITED = (*INHERITED_ATTRIBUTES, "note", "dc:relation")


def merge(editor: Editor, old: Synset, new: Synset) -> list[str]:
    """Merge `old` into `new`, which gains its words, glosses, examples, relations and proposals.

    Gives a sentence for each thing that could not be kept, and logs them with the change.
    """
    check_own(editor, old, new)
    if old == new:
        raise InputError(_("Choose another synset to merge with."))
    reread(old, new)
    check_same_pos(old, new)
    check_not_carried(editor, old)
    kind = _kind_of_link(old, new)
    implied = _check_hierarchy(old, new, kind)

    _move_senses(editor, old, new)
    _move_relations(editor, old, new, kind)
    cut(editor, implied)
    redirect_sense_relations(editor, old.uid, new.uid)
    queue.follow_merge(editor, old, new)
    losses = [*_drop_antonyms(editor, new), *_inherit(editor, old, new)]
    editor.delete(old)
    if losses:
        editor.change.evidence.setdefault("changes", []).extend(losses)
    return losses


def _kind_of_link(old: Synset, new: Synset) -> str:
    """The synset that stays says whether they are an instance. Empty if there is no clash."""
    pair = [old.pk, new.pk]
    upward = Relation.objects.filter(source__in=pair, kind__in=UPWARD).exclude(target__in=pair)
    kinds = set(upward.values_list("source", "kind"))
    own = [kind for source, kind in kinds if source == new.pk]
    return own[0] if len(own) == 1 else ""


def _check_hierarchy(old: Synset, new: Synset, kind: str) -> list[tuple[int, int]]:
    """Refuse a merge that would spoil the hierarchy. Gives the links that it would imply."""
    links, moved = [], set()
    for link in links_around([old.pk, new.pk]):
        child = new.pk if link.child == old.pk else link.child
        parent = new.pk if link.parent == old.pk else link.parent
        if child == parent:
            continue
        links.append((child, kind if kind and child == new.pk else link.kind, parent))
        if old.pk in (link.child, link.parent):
            moved.add((child, parent))
    hierarchy = Hierarchy(links)
    implied = []
    for breach in hierarchy.breaches():
        if moved.isdisjoint(hierarchy.links_in(breach)):
            continue
        if breach.rule is Rule.IMPLIED:
            implied.append((breach.child, breach.parent))
        elif breach.rule is Rule.CYCLE:
            message = _(
                "Other synsets lie between “%(old)s” and “%(new)s”, "
                "so merging them would make a cycle."
            )
            raise InputError(message % names(old=old, new=new))
        elif breach.rule is Rule.BELOW_INSTANCE and breach.parent == new.pk:
            message = _("Merging “%(old)s” and “%(new)s” would give an instance hyponyms.")
            raise InputError(message % names(old=old, new=new))
    return implied


def _move_senses(editor: Editor, old: Synset, new: Synset) -> None:
    summaries = read_synsets([new.pk, old.pk]).values()
    order = [member.sense for summary in summaries for member in summary.members]
    twins = {spelling(sense.entry.lemma): sense.pk for sense in new.senses.select_related("entry")}
    if not twins and old.senses.exists():
        fill_gap(editor, new)
    for sense in old.senses.select_related("entry").order_by("pk"):
        if twin := twins.get(spelling(sense.entry.lemma)):
            retire_sense(editor, sense, Sense.objects.get(pk=twin))
        else:
            editor.update(sense, synset=new)
            editor.words.add(sense.entry.key)
    order_members(editor, new, order)


def _move_relations(editor: Editor, old: Synset, new: Synset, upward_kind: str) -> None:
    """Of links that now say the same, one stays: a stated one before an implied or borrowed one."""
    pair = (old.pk, new.pk)
    rows = list(Relation.objects.filter(Q(source__in=pair) | Q(target__in=pair)))
    rows.sort(key=lambda row: (row.origin, old.pk in (row.source_id, row.target_id), row.pk))
    kept: dict[tuple, tuple[Relation, dict[str, Any]]] = {}
    dropped = []
    for row in rows:
        source = new.pk if row.source_id == old.pk else row.source_id
        target = new.pk if row.target_id == old.pk else row.target_id
        kind = row.kind
        if upward_kind and source == new.pk and kind in UPWARD:
            kind = upward_kind
        elif upward_kind and target == new.pk and kind in DOWNWARD:
            kind = SYNSET_INVERSES[upward_kind]
        statement = (source, kind, target, row.outside, row.extra.get("dc:type"))
        if source == target or statement in kept:
            dropped.append(row)
        else:
            kept[statement] = row, {"source_id": source, "kind": kind, "target_id": target}
    editor.delete_all(dropped)
    editor.update_each(kept.values())


def _drop_antonyms(editor: Editor, synset: Synset) -> list[str]:
    """Its words are synonyms now."""
    lemma_of = dict(synset.senses.values_list("uid", "entry__lemma"))
    between_members = SenseRelation.objects.filter(source__synset=synset, target__in=lemma_of)
    rows = list(between_members.filter(kind__in=ANTONYMY).select_related("source"))
    editor.delete_all(rows)
    pairs = {tuple(sorted([lemma_of[row.source.uid], lemma_of[row.target]])) for row in rows}
    message = _("“%(one)s” and “%(other)s” are no longer antonyms.")
    return [message % {"one": one, "other": other} for one, other in sorted(pairs)]


def _inherit(editor: Editor, old: Synset, new: Synset) -> list[str]:
    definitions, examples = with_additions(old)
    extra = {name: old.extra[name] for name in INHERITED if name in old.extra} | new.extra
    ili, losses = new.ili, []
    if old.ili and (not ili or (ili == "in" and old.ili != "in")):
        ili = old.ili
        extra.pop("ILIDefinition", None)
        if "ILIDefinition" in old.extra:
            extra["ILIDefinition"] = old.extra["ILIDefinition"]
    elif old.ili not in ("", "in", ili):
        append_text(extra, "dc:relation", f"merged with {old.ili}")
        message = _("A synset has one interlingual id: %(kept)s stays, and %(lost)s is only noted.")
        losses.append(message % {"kept": ili, "lost": old.ili})
    editor.update(
        new,
        definitions=joined(new.definitions, definitions),
        examples=joined(new.examples, examples),
        ili=ili,
        extra=extra,
        concept=old.concept if old.concept and not new.concept else new.concept,
        counterpart_id=new.counterpart_id or old.counterpart_id,
        pos=new.pos or old.pos,
    )
    return losses
