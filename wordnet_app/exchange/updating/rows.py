"""What differs between two versions of the wordnet, row by row."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from orjson import loads

from pipeline.text.normalise import search_key
from pipeline.updating.version import EntryFacts, Key, Link, SenseFacts, SynsetFacts, Version
from pipeline.wordnet.relations import DOWNWARD
from wordnet_app.exchange.updating.stored import StoredVersion
from wordnet_app.models import Entry, Relation, Sense, SenseRelation, Synset, Wordnet

Fields = dict[str, Any]
MODELS = {SynsetFacts: Synset, EntryFacts: Entry, SenseFacts: Sense}
JSON_FIELDS = ("extra", "definitions", "examples")


class RowChange(NamedTuple):
    model: Any
    key: int
    before: Fields | None  # none for a new row; else the fields that differ
    after: Fields | None  # none for a row that goes


class Rows:
    """Numbers the rows of new links from the wordnet's counter, which the caller saves."""

    def __init__(self, wordnet: Wordnet, stored: StoredVersion) -> None:
        self.wordnet, self.stored = wordnet, stored
        self.first_key = wordnet.key_of(0)

    def between(self, old: Version, new: Version) -> Iterator[RowChange]:
        renamed = set()
        for key, thing in new.things.items():
            if key in old.things and old.things[key].id != thing.id:
                renamed.add(key)
        yield from self._things(old, new, renamed)
        yield from self._links(old, new, renamed)

    def _things(self, old: Version, new: Version, renamed: set[Key]) -> Iterator[RowChange]:
        # Stored positions may have gaps and ties, so a new order is written for all its senses.
        reordered: set[Key] = set()
        for key, entry in new.all_of(EntryFacts).items():
            if getattr(old.things.get(key), "order", None) != entry.order:
                reordered.update(entry.order)

        for key in old.things | new.things:
            was, now = old.things.get(key), new.things.get(key)
            names_renamed = isinstance(now, SynsetFacts) and not renamed.isdisjoint(now.order)
            if was == now and key not in reordered and not names_renamed:
                continue
            before = self.fields_of(old, key) if was else None
            after = self.fields_of(new, key) if now else None
            if before and after:
                names = [name for name in after if after[name] != before[name]]
                if key in reordered and "position" not in names:
                    names.append("position")
                before, after = ({name: side[name] for name in names} for side in (before, after))
            if after != {}:
                model = MODELS[type(was or now)]
                yield RowChange(model, self._key(key), _parsed(before), _parsed(after))

    def fields_of(self, version: Version, key: Key) -> Fields:
        things: dict[Key, Any] = version.things
        thing = things[key]
        fields = {"uid": thing.id, "extra": thing.extra}
        if isinstance(thing, EntryFacts):
            return fields | {"lemma": thing.lemma, "pos": thing.pos}
        if isinstance(thing, SenseFacts):
            return fields | {
                "entry_id": self._key(thing.entry),
                "synset_id": self._key(thing.synset),
                "position": things[thing.entry].order.index(key),
                "examples": thing.examples,
            }
        return fields | {
            "pos": thing.pos,
            "ili": thing.ili,
            "position": key,
            "definitions": thing.definitions,
            "examples": thing.examples,
            "members": [things[member].id for member in thing.order],
        }

    def _links(self, old: Version, new: Version, renamed: set[Key]) -> Iterator[RowChange]:
        for link in old.links | new.links:
            was, now = old.links.get(link), new.links.get(link)
            if was == now and link.target not in renamed:
                continue
            before = None if was is None else self._link_fields(old, link, was)
            after = None if now is None else self._link_fields(new, link, now)
            if before == after:
                continue
            model = Relation if "origin" in (before or after or {}) else SenseRelation
            if before and after:
                names = [name for name in after if after[name] != before[name]]
                before, after = ({name: side[name] for name in names} for side in (before, after))
            if was is None:
                self.stored.link_rows[link] = (self._new_number(),)
            for number in self.stored.link_rows[link]:
                yield RowChange(model, self._key(number), _parsed(before), _parsed(after))

    def implied(self, new: Version) -> Iterator[RowChange]:
        """Every link of the hierarchy needs a row in the hypernym direction."""
        wanted = set()
        for link in new.links:
            upward = link.upward() if link.kind in DOWNWARD else None
            if upward and upward not in new.links and upward.source in new.things:
                wanted.add(upward)
        for link, number in self.stored.implied_rows.items():
            if link not in wanted:
                yield RowChange(Relation, self._key(number), {}, None)
        for link in sorted(wanted - self.stored.implied_rows.keys()):
            fields = self._link_fields(new, link, "{}") | {"origin": Relation.Origin.IMPLIED.value}
            yield RowChange(Relation, self._key(self._new_number()), None, _parsed(fields))

    def _link_fields(self, version: Version, link: Link, extra: str) -> Fields:
        fields = {"source_id": self._key(link.source), "kind": link.relation, "extra": extra}
        target = version.things.get(link.target)
        if isinstance(version.things[link.source], SenseFacts):
            return fields | {"target": target.id if target else link.target}
        return fields | {
            "target_id": self._key(link.target) if target else None,
            "outside": "" if target else link.target,
            "origin": Relation.Origin.STATED.value,
        }

    def _key(self, number: Key) -> int:
        return self.first_key + int(number)

    def _new_number(self) -> int:
        self.wordnet.next_number += 1
        return self.wordnet.next_number - 1


def _parsed(fields: Fields | None) -> Fields | None:
    """As a row holds them."""
    if fields:
        for name in JSON_FIELDS:
            if name in fields:
                fields[name] = loads(fields[name])
        if "lemma" in fields:
            fields["key"] = search_key(fields["lemma"])
    return fields
