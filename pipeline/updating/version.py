"""One version of a wordnet, small enough to hold three of and quick to compare.

Things are known by a key and not by their id, which may be what has changed. JSON is kept as
text with sorted keys, so that equal values are equal strings.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from pipeline.wordnet import records
from pipeline.wordnet.relations import DOWNWARD, SYNSET_INVERSES, UPWARD

# A number in the project. In a file that is not yet matched, and outside the wordnet, an id.
Key = int | str


class SynsetFacts(NamedTuple):
    id: str
    pos: str = ""
    ili: str = ""
    definitions: str = "[]"
    examples: str = "[]"
    order: tuple[Key, ...] = ()  # of its members, where one is stated
    extra: str = "{}"


class EntryFacts(NamedTuple):
    id: str
    lemma: str = ""
    pos: str = ""
    order: tuple[Key, ...] = ()  # of its senses
    extra: str = "{}"


class SenseFacts(NamedTuple):
    id: str
    entry: Key = ""
    synset: Key = ""
    examples: str = "[]"
    extra: str = "{}"


class Link(NamedTuple):
    """A relation of a synset or a sense, in the direction in which it is stated."""

    source: Key
    kind: str
    target: Key

    @property
    def relation(self) -> str:
        return self.kind.partition(":")[0]

    def upward(self) -> "Link | None":
        """From child to parent, if it is a link of the hierarchy."""
        if self.kind in DOWNWARD:
            return Link(self.target, SYNSET_INVERSES[self.kind], self.source)
        return self if self.kind in UPWARD else None


Thing = SynsetFacts | EntryFacts | SenseFacts


def as_text(value: Any) -> str:
    return sys.intern(orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode())


def kind_of(relation: str, attributes: Mapping[str, Any]) -> str:
    """Two things may be joined by several "other" relations, which their dc:type tells apart."""
    if relation == "other":
        return f"other:{attributes.get('dc:type', '')}"
    return sys.intern(relation)


@dataclass
class Version:
    things: dict[Key, Thing] = field(default_factory=dict)
    links: dict[Link, str] = field(default_factory=dict)  # each with its attributes
    prefix: str = ""  # the lexicon's id, with which most ids begin

    def copy(self) -> "Version":
        return Version(dict(self.things), dict(self.links), self.prefix)

    def all_of(self, kind: type[Any]) -> dict[Key, Any]:
        return {key: thing for key, thing in self.things.items() if type(thing) is kind}

    def senses_by_synset(self) -> dict[Key, list[Key]]:
        senses = defaultdict(list)
        for key, sense in self.all_of(SenseFacts).items():
            senses[sense.synset].append(key)
        return senses

    def lemmas_by_synset(self) -> dict[Key, list[str]]:
        entries = self.all_of(EntryFacts)
        lemmas = defaultdict(list)
        for sense in self.all_of(SenseFacts).values():
            lemmas[sense.synset].append(entries[sense.entry].lemma)
        return lemmas

    def placements(self) -> dict[Key, list[Link]]:
        """The links that give each synset its parents, whichever end states them."""
        placements = defaultdict(list)
        for link in self.links:
            if link.kind in UPWARD:
                placements[link.source].append(link)
            elif link.kind in DOWNWARD:
                placements[link.target].append(link)
        return placements

    def with_keys(self, keys: Mapping[Key, Key]) -> "Version":
        """`keys` has one for every thing. What a link names outside the wordnet stays an id."""
        things: dict[Key, Thing] = {}
        for key, thing in self.things.items():
            if isinstance(thing, SenseFacts):
                thing = thing._replace(entry=keys[thing.entry], synset=keys[thing.synset])
            elif thing.order:
                thing = thing._replace(order=tuple(keys[k] for k in thing.order if k in keys))
            things[keys[key]] = thing
        links = {
            Link(keys[source], kind, keys.get(target, target)): extra
            for (source, kind, target), extra in self.links.items()
        }
        return Version(things, links, self.prefix)

    def add(self, record: records.Entry | records.Synset) -> None:
        """Keyed by id. What an extension adds to a thing is folded into the thing."""
        if isinstance(record, records.Synset):
            self._add_synset(record)
            return
        known: Any = self.things.get(record.id)
        order = tuple(sense.id for sense in record.senses)
        if record.external:
            extra = orjson.loads(known.extra)
            new_forms = [form for form in record.extra.get("Form", []) if not form.get("external")]
            if new_forms:
                extra["Form"] = _joined(extra.get("Form", []), new_forms)
            entry = known._replace(order=tuple(_joined(known.order, order)), extra=as_text(extra))
        else:
            entry = EntryFacts(record.id, record.lemma, record.pos, order, as_text(record.extra))
        self.things[record.id] = entry
        for sense in record.senses:
            self._add_sense(sense, record.id)

    def _add_sense(self, record: records.Sense, entry: str) -> None:
        known: Any = self.things.get(record.id)
        if record.external:
            sense = known._replace(examples=_extended(known.examples, record.examples))
        else:
            examples, extra = as_text(record.examples), as_text(record.extra)
            sense = SenseFacts(record.id, entry, sys.intern(record.synset), examples, extra)
        self.things[record.id] = sense
        self._add_links(record)

    def _add_synset(self, record: records.Synset) -> None:
        known: Any = self.things.get(record.id)
        if record.external:
            synset = known._replace(
                definitions=_extended(known.definitions, record.definitions),
                examples=_extended(known.examples, record.examples),
            )
        else:
            synset = SynsetFacts(
                id=sys.intern(record.id),
                pos=record.pos,
                ili=record.ili,
                definitions=as_text(record.definitions),
                examples=as_text(record.examples),
                order=tuple(record.members),
                extra=as_text(record.extra),
            )
        self.things[synset.id] = synset
        self._add_links(record)

    def _add_links(self, source: records.Synset | records.Sense) -> None:
        for relation in source.relations:
            link = Link(source.id, kind_of(relation.kind, relation.extra), relation.target)
            self.links[link] = as_text(relation.extra)


def parents_in(placement: Iterable[Link]) -> set[Link]:
    return {upward for link in placement if (upward := link.upward())}


def _joined(first: Iterable[Any], second: Iterable[Any]) -> list[Any]:
    items = list(first)
    return items + [item for item in second if item not in items]


def _extended(passages: str, more: list[records.Passage]) -> str:
    return as_text(_joined(orjson.loads(passages), more))
