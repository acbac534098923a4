"""Hypernyms borrowed from the pivot. They follow the links, and give way to what people state."""

from collections.abc import Collection, Container, Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.hierarchy import nearest
from pipeline.wordnet.relations import SYNSET_INVERSES, UPWARD
from pipeline.wordnet.rules import Rule
from wordnet_app.db.hierarchy import (
    Link,
    hierarchy_of,
    links_above,
    links_around,
    links_below,
    parents_in,
)
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Synset
from wordnet_app.wordnet.rows import BORROWED

# Each a child and a parent.
Pairs = Container[tuple[int, int]]


def borrowed_of(wordnet_id: int) -> QuerySet[Relation]:
    return Relation.objects.of(wordnet_id).filter(origin=BORROWED)


def confirm(editor: Editor, synset: Synset, parent: int | None = None) -> None:
    """Make a synset's borrowed hypernyms, or one of them, the wordnet's own."""
    links = borrowed_of(editor.wordnet.pk).filter(source=synset)
    if not (rows := list(links.filter(target=parent) if parent else links)):
        raise InputError(_("It has no borrowed hypernym left to confirm."))
    editor.update_all(rows, origin=Relation.Origin.STATED, extra=dict(editor.provenance))
    editor.create_all(
        Relation(source_id=row.target_id or 0, kind=SYNSET_INVERSES[row.kind], target=synset)
        for row in rows
    )


def take_place(editor: Editor, synset: Synset, removed: Pairs = ()) -> None:
    """Put a newly linked synset between its concept's nearest ancestors and descendants."""
    concept = synset.counterpart_id
    assert concept
    ancestors = _borrow_parents(editor, synset, removed)
    for child, kind in _nearest_below(concept):
        if (child.pk, synset.pk) in removed:
            continue
        origins = set(_upward(child).values_list("origin", flat=True))
        # A parent that people chose stands, and so does their removal of one.
        if origins == {BORROWED} or not (origins or ancestors):
            _borrow(editor, child.pk, kind, synset.pk)
            if origins and _upward(child).filter(target=synset).exists():
                editor.delete_all(_upward(child).filter(target__in=ancestors))


def leave_place(editor: Editor, synset: Synset) -> None:
    """For a synset that has lost its link. What hung from it borrows from further up."""
    rows = list(Relation.objects.filter(Q(source=synset) | Q(target=synset), origin=BORROWED))
    _replace(editor, rows)


def mend(editor: Editor, keys: Collection[int]) -> None:
    """After an undo, drop the borrowed links at these synsets that no longer hold."""
    rows: set[Relation] = set()
    for some in pieces(keys):
        touching = Q(source__in=some) | Q(target__in=some)
        rows.update(Relation.objects.filter(touching, origin=BORROWED))
    ends = {end for row in rows for end in (row.source_id, row.target_id or 0)}
    concepts: dict[int, int] = {}
    for some in pieces(ends):
        linked = Synset.objects.filter(pk__in=some, counterpart__isnull=False)
        concepts.update(linked.values_list("pk", "counterpart"))
    in_pivot = parents_in(links_above(concepts.values()))

    def holds(row: Relation) -> bool:
        child = concepts.get(row.source_id)
        parent = concepts.get(row.target_id or 0)
        return bool(child and parent and nearest(child, in_pivot, {parent}))

    _replace(editor, [row for row in sorted(rows, key=lambda row: row.pk) if not holds(row)])
    _drop_needless(editor, {row.source_id for row in rows})


def _replace(editor: Editor, rows: list[Relation]) -> None:
    editor.delete_all(rows)
    for some in pieces({row.source_id for row in rows}):
        for child in Synset.objects.filter(pk__in=some, counterpart__isnull=False):
            _borrow_parents(editor, child)


def _drop_needless(editor: Editor, children: set[int]) -> None:
    """A borrowed link that repeats another, or that others imply."""
    links = links_above(children)
    breaches = hierarchy_of(links).breaches()
    needless = {(one.child, one.parent) for one in breaches if one.rule is Rule.IMPLIED}
    keys = []
    for link in links:
        if link.child in children and (link.child, link.parent) in needless:
            keys.append(link.pk)
        needless.add((link.child, link.parent))
    for some in pieces(keys):
        editor.delete_all(Relation.objects.filter(pk__in=some, origin=BORROWED))


def _upward(synset: Synset) -> QuerySet[Relation]:
    return Relation.objects.filter(source=synset, kind__in=UPWARD)


def _holders(concepts: Iterable[int]) -> dict[int, Synset]:
    found = {}
    for some in pieces(concepts):
        for synset in Synset.objects.filter(counterpart__in=some).order_by("-pk"):
            found[synset.counterpart_id] = synset
    return found


def _borrow_parents(editor: Editor, synset: Synset, removed: Pairs = ()) -> list[Synset]:
    """Gives the wordnet's synsets for all the concept's ancestors."""
    concept = synset.counterpart_id
    assert concept
    links = links_above([concept])
    holders = _holders({link.parent for link in links})
    if not _upward(synset).exclude(origin=BORROWED).exists():
        kind = next((link.kind for link in links if link.child == concept), "hypernym")
        for parent in nearest(concept, parents_in(links), holders):
            if (synset.pk, holders[parent].pk) not in removed:
                _borrow(editor, synset.pk, kind, holders[parent].pk)
    return list(holders.values())


def _nearest_below(concept: int) -> list[tuple[Synset, str]]:
    found = []
    kinds = dict(links_below(concept).values_list("source", "kind"))
    seen = {concept, *kinds}
    while kinds:
        holders = _holders(kinds)
        found += [(synset, kinds[key]) for key, synset in holders.items()]
        below: dict[int, str] = {}
        for some in pieces(kinds.keys() - holders.keys()):
            links = Relation.objects.filter(kind__in=UPWARD, target__in=some)
            below.update(links.values_list("source", "kind"))
        kinds = {key: kind for key, kind in below.items() if key not in seen}
        seen.update(kinds)
    return found


def _borrow(editor: Editor, child: int, kind: str, parent: int) -> None:
    """Unless it would break a rule, or make a stated link needless."""
    new = child, parent
    links = links_around([child]) + links_above([parent])
    keys = {(link.child, link.parent): link.pk for link in links}
    if new in keys or child == parent:
        return
    hierarchy = hierarchy_of([*links, Link(0, child, kind, parent)])
    implied = set()
    for breach in hierarchy.breaches():
        if new in hierarchy.links_in(breach):
            if breach.rule is not Rule.IMPLIED or (breach.child, breach.parent) == new:
                return
            implied.add(keys[breach.child, breach.parent])
    replaced = list(Relation.objects.filter(pk__in=implied, origin=BORROWED))
    if len(replaced) == len(implied):
        editor.delete_all(replaced)
        editor.create(Relation(source_id=child, kind=kind, target_id=parent, origin=BORROWED))
