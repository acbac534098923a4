"""Making a merged wordnet sound: what each side kept true alone may be false of both together."""

from collections import defaultdict
from typing import Any

import orjson

from pipeline.updating.version import EntryFacts, Key, SenseFacts, SynsetFacts, Version, as_text


def tidy(result: Version, ours: Version, theirs: Version) -> None:
    _drop_repeated_senses(result, ours, theirs)
    complete_orders(result)
    for key, entry in result.all_of(EntryFacts).items():
        sides: list[Any] = [side.things[key] for side in (ours, theirs) if key in side.things]
        if not entry.order and all(side.order for side in sides):
            del result.things[key]
    _make_ids_distinct(result, theirs)
    _drop_stale_sources(result)


def complete_orders(version: Version) -> None:
    """Each order names just the senses that belong. Newcomers go last."""
    senses: dict[Key, list[Key]] = defaultdict(list)  # of each entry and each synset
    for key, sense in version.all_of(SenseFacts).items():
        senses[sense.entry].append(key)
        senses[sense.synset].append(key)
    for key in version.all_of(EntryFacts):
        _reorder(version, key, senses[key])
    for key, synset in version.all_of(SynsetFacts).items():
        if synset.order:
            _reorder(version, key, _members(version, synset, senses[key]))


def _drop_stale_sources(result: Version) -> None:
    """A gloss of ours may name its source sense by an id that they have changed."""
    ids = {sense.id for sense in result.all_of(SenseFacts).values()}
    for key, synset in result.all_of(SynsetFacts).items():
        if '"sourceSense"' in synset.definitions:
            definitions = orjson.loads(synset.definitions)
            for definition in definitions:
                if definition.get("sourceSense") not in ids:
                    definition.pop("sourceSense", None)
            result.things[key] = synset._replace(definitions=as_text(definitions))


def _drop_repeated_senses(result: Version, ours: Version, theirs: Version) -> None:
    """As when they add a word to a synset into which we have moved it. Ours stays."""
    our_senses, their_senses = ours.all_of(SenseFacts), theirs.all_of(SenseFacts)
    held = set()
    for key, sense in result.all_of(SenseFacts).items():
        is_placed_by_us = key not in their_senses or their_senses[key].synset != sense.synset
        if key in our_senses and is_placed_by_us:
            held.add((sense.entry, sense.synset))
    linked = {end for link in result.links for end in (link.source, link.target)}
    for key, sense in result.all_of(SenseFacts).items():
        says_no_more = key not in linked and sense.examples == "[]"
        if key not in our_senses and says_no_more and (sense.entry, sense.synset) in held:
            del result.things[key]


def _members(result: Version, synset: SynsetFacts, senses: list[Key]) -> list[Key]:
    """A file lists them by sense or by entry. The first one that is still there says which."""
    things: dict[Key, Any] = result.things
    first = next((things[key] for key in synset.order if key in things), None)
    if isinstance(first, EntryFacts):
        return [things[sense].entry for sense in senses]
    return senses


def _reorder(result: Version, key: Key, members: list[Key]) -> None:
    thing: Any = result.things[key]
    staying = [member for member in thing.order if member in members]
    order = tuple(dict.fromkeys([*staying, *members]))
    if order != thing.order:
        result.things[key] = thing._replace(order=order)


def _make_ids_distinct(result: Version, theirs: Version) -> None:
    """They may have given another thing an id that one of ours still has. Theirs keeps it."""
    taken = set()
    others = []
    for key, thing in result.things.items():
        if key in theirs.things and theirs.things[key].id == thing.id:
            taken.add(thing.id)
        else:
            others.append(key)
    for key in others:
        thing = result.things[key]
        if thing.id in taken:
            thing = result.things[key] = thing._replace(id=f"{thing.id}-{key}")
        taken.add(thing.id)
