"""The stored wordnet as a Version. A thing's key is its row's number, which an archive keeps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from orjson import loads

from pipeline.updating.tidying import complete_orders
from pipeline.updating.version import (
    EntryFacts,
    Key,
    Link,
    SenseFacts,
    SynsetFacts,
    Thing,
    Version,
    as_text,
    kind_of,
)
from wordnet_app.models import Entry, Relation, Sense, SenseRelation, Synset, Wordnet
from wordnet_app.wordnet.loading import Rows, stored_rows


@dataclass
class StoredVersion:
    version: Version = field(default_factory=Version)
    # The numbers of the rows that state each link, and of those that only imply one.
    link_rows: dict[Link, tuple[int, ...]] = field(default_factory=dict)
    implied_rows: dict[Link, int] = field(default_factory=dict)
    # The numbers of the rows that came with an extension.
    of_extensions: set[int] = field(default_factory=set)


def read_stored(wordnet: Wordnet) -> StoredVersion:
    return _Reader(wordnet, stored_rows, Version(), with_extensions=True).read()


def read_earlier(wordnet: Wordnet, rows: Rows, present: Version) -> Version:
    """Without the extensions, which no file of the lexicon has. It shares what is unchanged."""
    return _Reader(wordnet, rows, present, with_extensions=False).read().version


class _Reader:
    def __init__(self, wordnet: Wordnet, rows: Rows, like: Version, with_extensions: bool) -> None:
        self.wordnet, self.rows, self.like = wordnet, rows, like
        self.with_extensions = with_extensions
        self.first_key = wordnet.key_of(0)
        self.stored = StoredVersion(Version(prefix=wordnet.lexicon.uid))
        self.things: dict[Key, Any] = self.stored.version.things

    def read(self) -> StoredVersion:
        members = self._read_things()
        keys = {thing.id: key for key, thing in self.things.items()}
        for key, ids in members.items():
            order = tuple(keys[id] for id in loads(ids) if id in keys)
            self.things[key] = self.things[key]._replace(order=order)
        complete_orders(self.stored.version)
        self._read_links(keys)
        for key, thing in self.like.things.items():
            if self.things.get(key) == thing:
                self.things[key] = thing
        return self.stored

    def _rows(self, model: Any, *columns: str) -> Iterator[tuple[Any, ...]]:
        """Each begins with its number and its attributes."""
        base = self.wordnet.lexicon.pk
        rows = self.rows(model, self.wordnet, "id", "lexicon_id", "extra", *columns)
        for key, lexicon, extra, *values in rows:
            number = key - self.first_key
            if lexicon != base:
                self.stored.of_extensions.add(number)
            if lexicon == base or self.with_extensions:
                yield number, _sorted(extra), *values

    def _read_things(self) -> dict[Key, str]:
        """Gives the synsets' members, which name things that are read after them."""
        things: dict[Key, Thing] = self.things
        members: dict[Key, str] = {}
        columns = ("uid", "pos", "ili", "definitions", "examples", "members")
        for key, extra, id, pos, ili, definitions, examples, ids in self._rows(Synset, *columns):
            things[key] = SynsetFacts(
                id, pos, ili, _sorted(definitions), _sorted(examples), (), extra
            )
            if ids != "[]":
                members[key] = ids

        entries = list(self._rows(Entry, "uid", "lemma", "pos"))
        entry_keys = {entry[0] for entry in entries}
        senses = defaultdict(list)
        rows = self._rows(Sense, "position", "uid", "entry_id", "synset_id", "examples")
        for key, extra, _, id, entry, synset, examples in sorted(rows, key=itemgetter(2)):
            entry, synset = entry - self.first_key, synset - self.first_key
            if entry in entry_keys and synset in things:
                things[key] = SenseFacts(id, entry, synset, _sorted(examples), extra)
                senses[entry].append(key)
        for key, extra, id, lemma, pos in entries:
            things[key] = EntryFacts(id, lemma, pos, tuple(senses[key]), extra)
        return members

    def _read_links(self, keys: dict[str, Key]) -> None:
        columns = ("source_id", "kind", "target_id", "outside", "origin")
        for key, extra, source, kind, target, outside, origin in self._rows(Relation, *columns):
            ends = source - self.first_key, outside or target - self.first_key
            if origin == Relation.Origin.STATED:
                self._add_link(key, extra, kind, *ends)
            elif origin == Relation.Origin.IMPLIED:
                self.stored.implied_rows[Link(ends[0], kind, ends[1])] = key
        rows = self._rows(SenseRelation, "source_id", "kind", "target")
        for key, extra, source, kind, target in rows:
            self._add_link(key, extra, kind, source - self.first_key, keys.get(target, target))

    def _add_link(self, key: int, extra: str, kind: str, source: int, target: Key) -> None:
        if source in self.things and (isinstance(target, str) or target in self.things):
            link = Link(source, kind_of(kind, loads(extra)), target)
            self.stored.version.links[link] = extra
            self.stored.link_rows[link] = (*self.stored.link_rows.get(link, ()), key)


def _sorted(json: str) -> str:
    return "{}" if json == "{}" else "[]" if json == "[]" else as_text(loads(json))
