"""What differs between two versions of the wordnet, row by row."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from orjson import loads

from pipeline.text.normalise import search_key
from pipeline.updating.version import EntryFacts, Key, Link, SenseFacts, SynsetFacts, Version
from pipeline.wordnet.relations import DOWNWARD
from wordnet_app.exchange.updating.stored import StoredVersion
from wordnet_app.history.changes import Step
from wordnet_app.models import Entry, Relation, Sense, SenseRelation, Synset, Wordnet

Fields = dict[str, Any]
MODELS = {SynsetFacts: Synset, EntryFacts: Entry, SenseFacts: Sense}
JSON_FIELDS = ("extra", "definitions", "examples")


class Rows:
    """Numbers the rows of new links from the wordnet's counter, which the caller saves."""

    def __init__(self, wordnet: Wordnet, stored: StoredVersion) -> None:
        self.wordnet, self.stored = wordnet, stored
        self.first_key = wordnet.key_of(0)

    def between(self, old: Version, new: Version) -> Iterator[Step]:
        return self.among(old, new, old.things | new.things, old.links | new.links)

    def among(
        self, old: Version, new: Version, keys: Collection[Key], links: Iterable[Link]
    ) -> Iterator[Step]:
        """For two versions that differ in nothing else."""
        renamed = set()
        # Stored positions may have gaps and ties, so a new order is written for all its senses.
        reordered: set[Key] = set()
        for key in keys:
            was, now = old.things.get(key), new.things.get(key)
            if was and now and was.id != now.id:
                renamed.add(key)
            if isinstance(now, EntryFacts) and getattr(was, "order", None) != now.order:
                reordered.update(now.order)

        for key in keys:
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
                yield self._step(MODELS[type(was or now)], key, before, after)
        yield from self._links(old, new, links, renamed)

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

    def _links(
        self, old: Version, new: Version, links: Iterable[Link], renamed: set[Key]
    ) -> Iterator[Step]:
        for link in links:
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
                yield self._step(model, number, before, after)

    def implied(self, new: Version) -> Iterator[Step]:
        """Every link of the hierarchy needs a row in the hypernym direction."""
        wanted = set()
        for link in new.links:
            upward = link.upward() if link.kind in DOWNWARD else None
            if upward and upward not in new.links and upward.source in new.things:
                wanted.add(upward)
        for link, number in self.stored.implied_rows.items():
            if link not in wanted:
                yield self._step(Relation, number, {}, None)
        for link in sorted(wanted - self.stored.implied_rows.keys()):
            fields = self._link_fields(new, link, "{}") | {"origin": Relation.Origin.IMPLIED.value}
            yield self._step(Relation, self._new_number(), None, fields)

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

    def _step(self, model: Any, number: Key, before: Fields | None, after: Fields | None) -> Step:
        """A row that is altered has only the fields that differ."""
        return [model._meta.model_name, self._key(number), _parsed(before), _parsed(after)]

    def _key(self, number: Key) -> int:
        return self.first_key + int(number)

    def _new_number(self) -> int:
        self.wordnet.next_number += 1
        return self.wordnet.next_number - 1


def _parsed(fields: Fields | None) -> Fields | None:
    """As a row holds them."""
    if not fields:
        return fields
    parsed = fields | {name: loads(fields[name]) for name in JSON_FIELDS if name in fields}
    if "lemma" in fields:
        parsed["key"] = search_key(fields["lemma"])
    return parsed
