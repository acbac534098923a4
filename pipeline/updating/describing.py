"""An update and its conflicts, in a reader's words."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import orjson

from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.updating.merge import Clash, Conflict
from pipeline.updating.version import EntryFacts, Key, Link, SenseFacts, SynsetFacts, Version
from pipeline.wordnet.relations import DOWNWARD, UPWARD
from pipeline.wordnet.report import Report

# The headings of a report.
ADDED = {
    SynsetFacts: gettext_noop("Synsets added"),
    EntryFacts: gettext_noop("Words added"),
    SenseFacts: gettext_noop("Senses added"),
}
REMOVED = {
    SynsetFacts: gettext_noop("Synsets removed"),
    EntryFacts: gettext_noop("Words removed"),
    SenseFacts: gettext_noop("Senses removed"),
}
FIELDS = {
    "id": gettext_noop("Ids changed"),
    "lemma": gettext_noop("Spellings changed"),
    "pos": gettext_noop("Parts of speech changed"),
    "ili": gettext_noop("Interlingual ids changed"),
    "definitions": gettext_noop("Glosses changed"),
    "examples": gettext_noop("Examples changed"),
    "synset": gettext_noop("Synsets of senses changed"),
    "entry": gettext_noop("Entries of senses changed"),
    "extra": gettext_noop("Forms, pronunciations and other details changed"),
}
ALWAYS_SHOWN = ("words", "sense", "gloss", "example", "hyponym", *UPWARD)
MOST_LINES = 12  # of one aspect of a synset

Line = tuple[str, str]  # an aspect, such as "gloss", and its text


class Reader:
    def __init__(self, version: Version) -> None:
        self.version = version
        self.things: dict[Key, Any] = version.things

    @cached_property
    def senses(self) -> dict[Key, list[Key]]:
        return self.version.senses_by_synset()

    @cached_property
    def placements(self) -> dict[Key, list[Link]]:
        return self.version.placements()

    def words(self, key: Key) -> list[str]:
        match thing := self.things.get(key):
            case EntryFacts():
                return [thing.lemma]
            case SenseFacts():
                return self.words(thing.entry)
            case SynsetFacts():
                return [self.name(sense) for sense in self.senses.get(key, ())] or [thing.id]
        return [str(key)]

    def name(self, key: Key) -> str:
        return self.words(key)[0]

    def lines(self, key: Key) -> Iterator[Line]:
        """All that this version says of a thing; nothing if it lacks it."""
        thing = self.things.get(key)
        if thing is None:
            return
        members = [self.name(member) for member in getattr(thing, "order", ())]
        if isinstance(thing, EntryFacts):
            yield "words", thing.lemma
            for sense in thing.order[:MOST_LINES]:
                yield "sense", self._gloss_or_words(self.things[sense].synset)
        else:
            yield "words", ", ".join(members or self.words(key))
        if isinstance(thing, SenseFacts):
            yield "sense", self._gloss_or_words(thing.synset)
        for name, aspect in (("definitions", "gloss"), ("examples", "example")):
            for passage in orjson.loads(getattr(thing, name, "[]")):
                yield aspect, passage["text"]
        parents = {upward for link in self.placements.get(key, ()) if (upward := link.upward())}
        for link in sorted(parents, key=str):
            yield link.kind, ", ".join(self.words(link.target))
        for name in ("pos", "ili"):
            if getattr(thing, name, ""):
                yield name, getattr(thing, name)
        for name, value in orjson.loads(thing.extra).items():
            yield name, _wording(value)

    def children(self, key: Key) -> list[str]:
        upward = (link.upward() for link in self.version.links if key in (link[0], link[2]))
        names = {self.name(link.source) for link in upward if link and link.target == key}
        return sorted(names)

    def _gloss_or_words(self, key: Key) -> str:
        definitions = orjson.loads(self.things[key].definitions)
        return definitions[0]["text"] if definitions else ", ".join(self.words(key))


def _wording(value: Any) -> str:
    if isinstance(value, str):
        return value
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return ", ".join(map(_wording, parts))


def sides_of(conflict: Conflict, ours: Reader, theirs: Reader) -> tuple[list[Line], list[Line]]:
    our_key = conflict.twin or conflict.subject
    our_lines, their_lines = list(ours.lines(our_key)), list(theirs.lines(conflict.subject))
    if conflict.clash in (Clash.THEY_REMOVED, Clash.WE_REMOVED):
        side, lines = (ours, our_lines) if our_lines else (theirs, their_lines)
        lines += [("hyponym", name) for name in side.children(our_key)[:MOST_LINES]]

    def worth_showing(lines: list[Line], others: list[Line]) -> list[Line]:
        differing = [line for line in lines if others and line not in others]
        return [line for line in lines if line[0] in ALWAYS_SHOWN or line in differing]

    return worth_showing(our_lines, their_lines), worth_showing(their_lines, our_lines)


def report_changes(before: Version, after: Version, report: Report) -> None:
    old, new = Reader(before), Reader(after)
    added = {facts: _(heading) for facts, heading in ADDED.items()}
    removed = {facts: _(heading) for facts, heading in REMOVED.items()}
    changed = {name: _(heading) for name, heading in FIELDS.items()}

    def note(heading: str, reader: Reader, *keys: Key, joiner: str = "") -> None:
        is_wanted = len(report.examples[heading]) < report.limit
        report.add(heading, joiner.join(map(reader.name, keys)) if is_wanted else "")

    for key, thing in after.things.items():
        was: Any = before.things.get(key)
        if was is None:
            note(added[type(thing)], new, key)
        elif was != thing:
            for name in thing._fields:
                one, other = getattr(was, name), getattr(thing, name)
                if one != other and name in FIELDS:
                    note(changed[name], new, key)
                elif one != other and one and set(one) == set(other):
                    note(_("Orders changed"), new, key)
    for key, thing in before.things.items():
        if key not in after.things:
            note(removed[type(thing)], old, key)

    def note_links(reader: Reader, other: Version, upward: str, outward: str, rest: str) -> None:
        """Those of the reader's version that the other lacks, under the three headings."""
        for link in reader.version.links:
            if link in other.links or link.kind in DOWNWARD:
                continue
            if isinstance(link.target, str):
                report.add(outward)
            else:
                heading = upward if link.kind in UPWARD else rest
                note(heading, reader, link.source, link.target, joiner=" → ")

    note_links(
        new,
        before,
        upward=_("Hypernyms added"),
        outward=_("Relations that point outside the file, added"),
        rest=_("Other relations added"),
    )
    note_links(
        old,
        after,
        upward=_("Hypernyms removed"),
        outward=_("Relations that point outside the file, removed"),
        rest=_("Other relations removed"),
    )
