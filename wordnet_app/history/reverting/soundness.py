"""Faults that a revert would make together with later work, although they share no row.

Each finder gives the keys of the rows that make up a fault. If later work wrote none of them, the
fault was there before the change, as an imported cycle is, and may come back.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.wordnet.graph import word_class
from pipeline.wordnet.lemmas import spelling
from pipeline.wordnet.relations import UPWARD
from pipeline.wordnet.rules import INSTANCE, Rule
from wordnet_app.db.hierarchy import hierarchy_of, links_above
from wordnet_app.db.pieces import pieces
from wordnet_app.history.reverting.conflicts import Blocked
from wordnet_app.history.reverting.effects import Effects
from wordnet_app.models import Change, Entry, Relation, Sense, SenseRelation, Synset

Restored = Mapping[type[Model], list[Any]]  # the rows that the revert has brought back or altered
Faults = Iterable[Iterable[int]]
POINTERS: dict[Any, list[tuple[Any, str]]] = {
    Synset: [(Sense, "synset"), (Relation, "source"), (Relation, "target")],
    Entry: [(Sense, "entry")],
}
BREACHES = {
    Rule.CYCLE: gettext_lazy("Undoing this would make a cycle."),
    Rule.BELOW_INSTANCE: gettext_lazy("Undoing this would put a synset below an instance."),
    Rule.INSTANCE_AND_KIND: gettext_lazy("Undoing this would make an instance a hyponym too."),
    Rule.IMPLIED: gettext_lazy("Undoing this would state a hypernym that is implied already."),
}


def check_sound(restored: Restored, writers: Mapping[int, Change]) -> None:
    """`writers` gives, for each row that later work wrote, the last change to do so."""
    own = {row.pk for rows in restored.values() for row in rows}
    breaches = _breaches(restored)
    # The last of each: whether a link borrowed from a later pivot blocks too. It is not in the log.
    kinds: list[tuple[Faults, str, bool]] = [
        (_repeated_relations(restored), _("Undoing this would repeat a relation."), True),
        (_repeated_words(restored), _("Undoing this would repeat a word."), False),
        (
            _repeated_synsets(restored),
            _("Undoing this would give two synsets one interlingual id."),
            False,
        ),
        *((breaches[rule], str(BREACHES[rule]), rule is Rule.CYCLE) for rule in Rule),
    ]
    for faults, reason, borrowed_blocks in kinds:
        others: set[int] = set()
        for keys in map(set, faults):
            if not own.isdisjoint(keys):
                others |= keys - own
        if changes := [writers[key] for key in others if key in writers]:
            raise Blocked(reason, changes)
        if borrowed_blocks and any(_among(Relation, "pk", others, origin=Relation.Origin.BORROWED)):
            raise Blocked(reason, [])


def check_nothing_dangles(effects: Effects, emptiers: dict[int, Change]) -> None:
    """An extension's rows are not in the log, so the tables are asked too."""
    for model, pointers in POINTERS.items():
        made = [one.key for one in effects.values() if one.model is model and one.before is None]
        for keys, (other, field) in product(pieces(made), pointers):
            pointing = other.objects.filter(**{f"{field}__in": keys})
            if other is Relation:
                pointing = pointing.exclude(origin=Relation.Origin.BORROWED)
            if pointing.exists():
                raise Blocked(_("An extension that came later builds on this change."), [])
    added = (
        effect.after
        for effect in effects.values()
        if effect.model is Sense and effect.before is None
    )
    for keys in pieces({sense["entry_id"] for sense in added if sense} & emptiers.keys()):
        if emptied := Entry.objects.filter(pk__in=keys, senses=None).values_list("pk", flat=True):
            raise Blocked(
                _("Undoing this would leave a word without senses."),
                (emptiers[key] for key in emptied),
            )


def _among(
    model: Any, field: str, values: Iterable[object], *related: str, **filters: object
) -> Iterator[Any]:
    for piece in pieces(set(values)):
        rows = model.objects.filter(**{f"{field}__in": piece}, **filters)
        yield from rows.select_related(*related) if related else rows


def _twins(rows: Iterable[Any], what: Callable[[Any], Hashable]) -> Iterator[list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[what(row)].append(row)
    return (group for group in groups.values() if len(group) > 1)


def _repeated_relations(restored: Restored) -> Faults:
    def said(row: Any) -> Hashable:
        target = (row.target_id, row.outside) if isinstance(row, Relation) else row.target
        return row.source_id, row.kind.removeprefix("instance_"), target, row.extra.get("dc:type")

    for model in (Relation, SenseRelation):
        rows = _among(model, "source", (row.source_id for row in restored[model]))
        yield from ([row.pk for row in group] for group in _twins(rows, said))


def _repeated_words(restored: Restored) -> Faults:
    if entries := restored[Entry]:
        rows = _among(Entry, "key", (entry.key for entry in entries), wordnet=entries[0].wordnet_id)
        for group in _twins(rows, lambda entry: (spelling(entry.lemma), word_class(entry.pos))):
            yield [entry.pk for entry in group]
    senses = [*restored[Sense], *_among(Sense, "entry", (entry.pk for entry in entries))]
    rows = _among(Sense, "synset", (sense.synset_id for sense in senses), "entry")
    for group in _twins(rows, lambda sense: (sense.synset_id, spelling(sense.entry.lemma))):
        yield [key for sense in group for key in (sense.pk, sense.entry_id)]


def _repeated_synsets(restored: Restored) -> Faults:
    if synsets := [synset for synset in restored[Synset] if synset.ili not in ("", "in")]:
        rows = _among(
            Synset, "ili", (synset.ili for synset in synsets), wordnet=synsets[0].wordnet_id
        )
        yield from (
            [synset.pk for synset in group] for group in _twins(rows, lambda synset: synset.ili)
        )


def _breaches(restored: Restored) -> dict[Rule, list[list[int]]]:
    upward = [row for row in restored[Relation] if row.kind in UPWARD and row.target_id]
    instances = [row.source_id for row in upward if row.kind == INSTANCE]
    below_instances = _among(Relation, "target", instances, kind__in=UPWARD)
    links = links_above(row.source_id for row in (*upward, *below_instances))
    keys_of = defaultdict(list)
    for link in links:
        keys_of[link.child, link.parent].append(link.pk)
    hierarchy = hierarchy_of(links)
    found = defaultdict(list)
    for breach in hierarchy.breaches():
        ends = hierarchy.links_in(breach)
        found[breach.rule].append([key for pair in ends for key in keys_of[pair]])
    return found
