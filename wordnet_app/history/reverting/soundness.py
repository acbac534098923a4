"""Faults that a revert would make together with later work, although they share no row.

Each finder gives the keys of the rows that make up a fault. If later work wrote none of them, the fault was there
before the change, as an imported cycle is, and may come back.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from pipeline.wordnet.graph import word_class
from pipeline.wordnet.hierarchy import ancestors, implied_links
from wordnet_app.db.batches import batches
from wordnet_app.db.hierarchy import Link, links_above, parents_in
from wordnet_app.history.reverting.conflicts import Blocked
from wordnet_app.models import Change, Entry, Relation, Sense, SenseRelation, Synset
from wordnet_app.models.lexicon import HYPERNYM_KINDS
from wordnet_app.wordnet.editing.checks import spelling

Restored = Mapping[type[Model], list[Any]]  # the rows that the revert has brought back or altered
Faults = Iterator[Iterable[int]]


def check_sound(restored: Restored, writers: Mapping[int, Change]) -> None:
    """`writers` gives, for each row that later work wrote, the last change to do so."""
    own = {row.pk for rows in restored.values() for row in rows}
    finders: list[tuple[Callable[[Restored], Faults], str]] = [
        (_repeated_relations, _("Undoing this would repeat a relation.")),
        (_repeated_words, _("Undoing this would repeat a word.")),
        (_repeated_synsets, _("Undoing this would give two synsets one interlingual id.")),
        (_cycles, _("Undoing this would make a cycle.")),
        (_implied, _("Undoing this would state a hypernym that is implied already.")),
        (_below_instances, _("Undoing this would put a synset below an instance.")),
    ]
    for find, reason in finders:
        faults = [keys for keys in map(set, find(restored)) if not own.isdisjoint(keys)]
        if changes := [writers[key] for keys in faults for key in keys - own if key in writers]:
            raise Blocked(reason, changes)
        others = (key for keys in faults for key in keys - own)
        if find in (_repeated_relations, _cycles) and any(
            _among(Relation, "pk", others, origin=Relation.Origin.BORROWED)
        ):
            raise Blocked(
                reason, []
            )  # with a link from a pivot that was set later, which is not in the log


def _among(
    model: Any, field: str, values: Iterable[object], *related: str, **filters: object
) -> Iterator[Any]:
    for batch in batches(set(values)):
        rows = model.objects.filter(**{f"{field}__in": batch}, **filters)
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


def _upward(restored: Restored) -> list[Any]:
    return [row for row in restored[Relation] if row.kind in HYPERNYM_KINDS and row.target_id]


def _between(low: int, high: int, links: list[Link], parents: Mapping[int, list[int]]) -> list[int]:
    """The links on any way up from one synset to another."""
    steps = {low} | ancestors(low, parents)
    leading = {step for step in steps if step == high or high in ancestors(step, parents)}
    return [link.pk for link in links if link.child in leading and link.parent in leading]


def _cycles(restored: Restored) -> Faults:
    links = links_above(row.source_id for row in _upward(restored))
    parents = parents_in(links)
    for row in _upward(restored):
        if row.source_id in ancestors(row.target_id, parents):
            yield _between(row.target_id, row.source_id, links, parents)


def _implied(restored: Restored) -> Faults:
    links = links_above(row.source_id for row in _upward(restored))
    parents = parents_in(links)
    return (_between(child, far, links, parents) for child, _near, far in implied_links(parents))


def _below_instances(restored: Restored) -> Faults:
    ends = [end for row in _upward(restored) for end in (row.source_id, row.target_id)]
    instances = {
        row.source_id: row.pk for row in _among(Relation, "source", ends, kind="instance_hypernym")
    }
    return (
        (row.pk, instances[row.target_id])
        for row in _among(Relation, "target", instances, kind__in=HYPERNYM_KINDS)
    )
