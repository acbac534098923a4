"""Which things of a file are things that the project knows: by id, then by ILI, then by content.

An id counts only with something else that agrees, until nothing better is left: a spreadsheet's
ids shift when a row is added, and an offset may name another concept in the next release.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from itertools import count
from typing import Any

import orjson

from pipeline.updating.version import (
    EntryFacts,
    Key,
    SenseFacts,
    SynsetFacts,
    Version,
    parents_in,
)
from pipeline.wordnet.graph import word_class

Traits = dict[str, Hashable]
Rule = tuple[str, ...]  # the traits that must agree; an empty trait agrees with nothing

# What shows two things to be one even if each side added its own.
SURE_RULES: dict[type, list[Rule]] = {
    SynsetFacts: [
        ("id", "lemmas", "gloss"),
        ("id", "ili"),
        ("id", "gloss"),
        ("pos", "lemmas", "gloss"),
        ("id", "lemmas"),
        ("ili",),
    ],
    EntryFacts: [("id", "word"), ("word", "synsets"), ("word",)],
    SenseFacts: [("id", "entry", "synset"), ("entry", "synset")],
}
# Where several synsets say just the same, as some in WordNet do, they are paired by ids' order.
ALIKE = ("lemmas", "gloss")
# What is enough for a thing of the last version, which would otherwise count as removed.
LIKELY_RULES: dict[type, list[Rule]] = {
    SynsetFacts: [
        ALIKE,
        ("pos", "gloss"),
        ("pos", "lemmas", "parents"),
        ("pos", "lemmas"),
        ("id", "pos"),
    ],
    EntryFacts: [("id", "synsets"), ("lemma", "synsets")],
    SenseFacts: [("id", "entry"), ("id", "synset"), ("lemma", "synset")],
}


def local_id(id: str, prefix: str) -> str:
    """Without the lexicon's id, which changes when a wordnet is renamed."""
    return id.removeprefix(f"{prefix}-")


def matched(theirs: Version, base: Version, ours: Version, first_free: int) -> Version:
    """Their version under our keys. What is new gets numbers from `first_free` on."""
    return theirs.with_keys(keys_for(theirs, base, ours, first_free))


def keys_for(theirs: Version, base: Version, ours: Version, first_free: int) -> dict[Key, Key]:
    keys: dict[Key, Key] = {}
    new_keys = count(first_free)
    for kind in (SynsetFacts, EntryFacts, SenseFacts):
        waiting = _traits(kind, theirs, theirs.all_of(kind), keys)
        imported = _traits(kind, base, base.all_of(kind), {})
        # Most of a new release is as it was, and is then not looked at again.
        keys |= _pair(waiting, imported, SURE_RULES[kind][0])
        current = _traits(kind, ours, ours.all_of(kind).keys() - set(keys.values()), {})
        for rule in SURE_RULES[kind] + LIKELY_RULES[kind]:
            is_sure = rule in SURE_RULES[kind]
            for known in (imported, current) if is_sure else (imported,):
                pairs = _pair(waiting, known, rule, cautious=not is_sure)
                for key in pairs.values():
                    imported.pop(key, None)
                    current.pop(key, None)
                keys |= pairs
        keys |= zip(waiting, new_keys, strict=False)
    return keys


def _pair(
    waiting: dict[Key, Traits], known: dict[Key, Traits], rule: Rule, cautious: bool = False
) -> dict[Key, Key]:
    """Take out of both sides those that agree with just one of the other side."""
    ours = _grouped(known, rule)
    theirs = _grouped(waiting, rule) if ours else {}
    pairs = {}
    for values, their_keys in theirs.items():
        our_keys = ours.get(values, [])
        if len(their_keys) != len(our_keys) or (len(our_keys) > 1 and rule != ALIKE):
            continue
        their_keys.sort(key=lambda key: str(waiting[key]["id"]))
        our_keys.sort(key=lambda key: str(known[key]["id"]))
        for their_key, our_key in zip(their_keys, our_keys, strict=True):
            if not (cautious and _are_other_concepts(waiting[their_key], known[our_key])):
                pairs[their_key] = our_key
                del waiting[their_key], known[our_key]
    return pairs


def _grouped(things: dict[Key, Traits], rule: Rule) -> dict[tuple[Hashable, ...], list[Key]]:
    groups = defaultdict(list)
    for key, traits in things.items():
        values = tuple(traits[name] for name in rule)
        if all(values):
            groups[values].append(key)
    return groups


def _are_other_concepts(one: Traits, other: Traits) -> bool:
    return bool(one.get("ili") and other.get("ili")) and one["ili"] != other["ili"]


def _traits(
    kind: type, version: Version, wanted: Collection[Key], keys: Mapping[Key, Key]
) -> dict[Key, Traits]:
    """`keys` are ours for those of the version's things that are matched already."""
    things: dict[Key, Any] = version.things

    def of_entry(key: Key) -> Traits:
        entry = things[key]
        synsets = (things[sense].synset for sense in entry.order)
        return {
            "id": local_id(entry.id, version.prefix),
            "lemma": entry.lemma,
            "word": (entry.lemma, entry.pos),
            "synsets": tuple(sorted(keys.get(synset, synset) for synset in synsets)),
        }

    def of_sense(key: Key) -> Traits:
        sense = things[key]
        return {
            "id": local_id(sense.id, version.prefix),
            "lemma": things[sense.entry].lemma,
            "entry": keys.get(sense.entry, sense.entry),
            "synset": keys.get(sense.synset, sense.synset),
        }

    if kind is EntryFacts:
        return {key: of_entry(key) for key in wanted}
    if kind is SenseFacts or not wanted:
        return {key: of_sense(key) for key in wanted}

    lemmas = {key: tuple(sorted(words)) for key, words in version.lemmas_by_synset().items()}
    placements = version.placements()

    def of_synset(key: Key) -> Traits:
        synset = things[key]
        definitions = orjson.loads(synset.definitions)
        parents = parents_in(placements.get(key, ()))
        return {
            "id": local_id(synset.id, version.prefix),
            "pos": word_class(synset.pos or "u"),
            "ili": "" if synset.ili == "in" else synset.ili,
            "gloss": definitions[0]["text"] if definitions else "",
            "lemmas": lemmas.get(key, ()),
            "parents": tuple(sorted(lemmas.get(link.target, ()) for link in parents)),
        }

    return {key: of_synset(key) for key in wanted}
