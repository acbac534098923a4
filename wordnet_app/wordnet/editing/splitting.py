"""One synset that turns out to be two."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.entries.relations import INHERITED_ATTRIBUTES
from pipeline.errors import InputError
from pipeline.wordnet.records import Passage
from pipeline.wordnet.relations import DOWNWARD, HIERARCHY, UPWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing.additions import add_sense
from wordnet_app.wordnet.editing.checks import check_own
from wordnet_app.wordnet.editing.links import stating, with_inverse
from wordnet_app.wordnet.editing.passages import rewritten
from wordnet_app.wordnet.editing.senses import order_members


@dataclass(frozen=True)
class Share:
    """What the new synset takes from the old."""

    moved: Collection[int] = ()  # senses
    copied: Collection[int] = ()  # senses whose word belongs in both
    gloss: str = ""
    definitions: Collection[int] = ()  # by their places, from 0
    examples: Collection[int] = ()
    children: Collection[int] = ()
    relations: Collection[int] = ()


def split(editor: Editor, old: Synset, share: Share) -> Synset:
    """Make a sister of the synset. The old one keeps its id and its interlingual id."""
    check_own(editor, old)
    members = read_synset(old.pk).members
    leaving = [member for member in members if member.sense in (*share.moved, *share.copied)]
    if not leaving:
        raise InputError(_("Choose a word for the new synset."))
    if all(member.sense in share.moved for member in members):
        raise InputError(_("A word has to stay in this synset, or be in both."))
    kept_definitions, definitions = _parted(old.definitions, share.definitions)
    kept_examples, examples = _parted(old.examples, share.examples)
    lexfile = {name: old.extra[name] for name in INHERITED_ATTRIBUTES if name in old.extra}
    new = editor.create(
        Synset(
            pos=old.pos,
            definitions=rewritten([], [share.gloss]) + definitions,
            examples=examples,
            extra=lexfile | editor.provenance,
        )
    )
    editor.update(old, definitions=kept_definitions, examples=kept_examples)

    senses, order = old.senses.select_related("entry").in_bulk(), []
    for member in leaving:
        sense = senses[member.sense]
        if sense.pk in share.moved:
            editor.update(sense, synset=new)
        else:
            sense = add_sense(editor, new, member.lemma, sense.entry.pos, match_case=True)
        order.append(sense.pk)
    order_members(editor, new, order)

    parents = old.relations.filter(kind__in=UPWARD).exclude(target=None).exclude(target=old)
    for parent, kind in dict(parents.order_by("pk").values_list("target", "kind")).items():
        editor.create_all(with_inverse(editor, new.pk, kind, parent))
    _move_relations(editor, old, new, share)
    return new


def _parted(
    passages: list[Passage], places: Collection[int]
) -> tuple[list[Passage], list[Passage]]:
    """Those that stay, and those at these places."""
    staying = [passage for place, passage in enumerate(passages) if place not in places]
    return staying, [passage for place, passage in enumerate(passages) if place in places]


def _move_relations(editor: Editor, old: Synset, new: Synset, share: Share) -> None:
    rows: set[Relation] = set()
    for children in pieces(share.children):
        rows.update(old.incoming.filter(kind__in=UPWARD, source__in=children))
        rows.update(old.relations.filter(kind__in=DOWNWARD, target__in=children))
    own = Relation.objects.filter(Q(source=old) | Q(target=old)).exclude(kind__in=HIERARCHY)
    for relation in own.filter(pk__in=share.relations):
        rows.update(stating(relation))
    for end in ("source_id", "target_id"):
        at_old = [row for row in rows if getattr(row, end) == old.pk]
        editor.update_all(sorted(at_old, key=lambda row: row.pk), **{end: new.pk})
