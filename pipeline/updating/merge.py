"""What only one side changed is applied. Where both did, our side stands, beside a conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from pipeline.text.normalise import normalise
from pipeline.updating.fields import merge_thing, merge_value
from pipeline.updating.tidying import tidy
from pipeline.updating.version import (
    EntryFacts,
    Key,
    Link,
    SenseFacts,
    SynsetFacts,
    Thing,
    Version,
    parents_in,
)
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.hierarchy import ancestors, nearest

# A new release may rewrite these throughout, which says nothing for a thing that we removed.
BOOKKEEPING = ("id", "ili", "order", "extra")


class Clash(StrEnum):
    BOTH_CHANGED = "both_changed"
    BOTH_MOVED = "both_moved"
    BOTH_ADDED = "both_added"
    THEY_REMOVED = "they_removed"
    WE_REMOVED = "we_removed"


@dataclass
class Conflict:
    """`things` and `links` are what would be if their side were taken. None is for what goes."""

    clash: Clash
    subject: Key
    things: dict[Key, Thing | None] = field(default_factory=dict)
    links: dict[Link, str | None] = field(default_factory=dict)
    twin: Key | None = None  # our synset for the word that both added


def merge(base: Version, ours: Version, theirs: Version) -> tuple[Version, list[Conflict]]:
    """All three must share their keys: see `matching.matched`."""
    merger = _Merger(base, ours, theirs)
    merger.merge_things()
    merger.merge_links()
    merger.withhold_twins()
    merger.keep_our_moves()
    # Each of these can give the others more to do, and each only ever moves towards our side.
    while True:
        merger.keep_what_we_build_on()
        merger.withhold_what_they_build_on()
        if not merger.break_cycles():
            break
    tidy(merger.result, ours, theirs)
    return merger.result, list(merger.conflicts.values())


class _Side:
    """A version, with the look-ups that only a conflict needs."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self.things: dict[Key, Any] = version.things
        self.links = version.links
        self.placements = version.placements()

    @cached_property
    def senses(self) -> dict[Key, list[Key]]:
        return self.version.senses_by_synset()

    @cached_property
    def hierarchy(self) -> dict[Key, list[Key]]:
        return _hierarchy(self.placements)

    @cached_property
    def links_at(self) -> dict[Key, list[Link]]:
        links = defaultdict(list)
        for link in self.links:
            links[link.source].append(link)
            links[link.target].append(link)
        return links

    def parents(self, key: Key) -> set[Link]:
        return parents_in(self.placements.get(key, ()))

    def needed_with(self, key: Key, present: dict[Key, Thing]) -> list[Key]:
        """A thing that is not present, and all else that is missing for it to be whole."""
        needed = [key]
        for one in needed:
            thing = self.things[one]
            if isinstance(thing, SenseFacts):
                others = [thing.entry, thing.synset]
            elif isinstance(thing, SynsetFacts):
                others = [*self.senses.get(one, ()), *(link.target for link in self.parents(one))]
            else:
                others = list(thing.order) if one == key else []
            for other in others:
                if other in self.things and other not in present and other not in needed:
                    needed.append(other)
        return needed


class _Merger:
    def __init__(self, base: Version, ours: Version, theirs: Version) -> None:
        self.base, self.ours, self.theirs = _Side(base), _Side(ours), _Side(theirs)
        self.result = ours.copy()
        self.conflicts: dict[tuple[Clash, Key], Conflict] = {}
        self.only_we_changed: list[Key] = []  # and they removed
        self.only_they_changed: list[Key] = []  # and we removed
        self.withheld: dict[Key, Conflict] = {}
        self.left_in_place: set[Key] = set()

    def conflict(self, clash: Clash, subject: Key) -> Conflict:
        return self.conflicts.setdefault((clash, subject), Conflict(clash, subject))

    def merge_things(self) -> None:
        for key in self.base.things | self.theirs.things:
            base, ours, theirs = (s.things.get(key) for s in (self.base, self.ours, self.theirs))
            if theirs in (base, ours):
                continue
            if ours and theirs:
                for_us, for_them = merge_thing(base, ours, theirs)
                self.result.things[key] = for_us
                if for_us != for_them:
                    self.conflict(Clash.BOTH_CHANGED, key).things[key] = for_them
            elif theirs and not base:
                self.result.things[key] = theirs
            elif theirs:
                if _differ(base, theirs, apart_from=BOOKKEEPING):
                    self.only_they_changed.append(key)
            else:
                del self.result.things[key]
                if _differ(base, ours, apart_from=("id", "order")):
                    self.only_we_changed.append(key)

    def merge_links(self) -> None:
        for link in self.base.links | self.theirs.links:
            sides = (side.links.get(link) for side in (self.base, self.ours, self.theirs))
            for_us, _for_them = merge_value(*sides)
            if for_us is None:
                self.result.links.pop(link, None)
            else:
                self.result.links[link] = for_us

    def withhold_twins(self) -> None:
        """Both added a synset for one word. Only a person can tell whether the two are one."""
        our_words = dict(self._words_of_new_synsets(self.ours, self.theirs))
        if not our_words:
            return
        twins = {}
        for word, key in self._words_of_new_synsets(self.theirs, self.ours):
            if word in our_words:
                twins[key] = our_words[word]
        for key in twins:
            del self.result.things[key]
        for key, twin in twins.items():
            conflict = self.conflict(Clash.BOTH_ADDED, key)
            conflict.twin = twin
            self._withhold(key, conflict)

    def _words_of_new_synsets(self, side: _Side, other: _Side) -> Iterator[tuple[object, Key]]:
        for key in side.things.keys() - self.base.things.keys() - other.things.keys():
            if isinstance(side.things[key], SynsetFacts):
                for sense in side.senses.get(key, ()):
                    entry = side.things[side.things[sense].entry]
                    yield (normalise(entry.lemma), word_class(entry.pos)), key

    def keep_our_moves(self) -> None:
        sides = (self.base, self.ours, self.theirs)
        for key in self.ours.placements | self.base.placements:
            if key not in self.ours.things or key not in self.theirs.things:
                continue
            if self.ours.placements.get(key) != self.base.placements.get(key):
                for_us, for_them = merge_value(*(side.parents(key) for side in sides))
                if for_us != for_them:
                    self._leave_in_place(key, self.conflict(Clash.BOTH_MOVED, key))

    def _leave_in_place(self, key: Key, conflict: Conflict) -> None:
        self.left_in_place.add(key)
        their_parents = self.theirs.parents(key)
        for link in self.theirs.placements.get(key, ()):
            self.result.links.pop(link, None)
            conflict.links[link] = self.theirs.links[link]
        for link in self.ours.placements.get(key, ()):
            self.result.links[link] = self.ours.links[link]
            if link.upward() not in their_parents:
                conflict.links[link] = None

    def keep_what_we_build_on(self) -> None:
        present = self.result.things
        for key in [*self.only_we_changed, *self._missing_ends()]:
            if key in present or key not in self.ours.things:
                continue
            if isinstance(self.ours.things[key], EntryFacts) and key not in self.only_we_changed:
                present[key] = self.ours.things[key]  # it only holds our sense
                continue
            conflict = self.conflict(Clash.THEY_REMOVED, key)
            kept = self.ours.needed_with(key, present)
            for one in kept:
                present[one] = self.ours.things[one]
                conflict.things[one] = None
            for one in kept:
                self._keep_links_of(one)

    def _keep_links_of(self, key: Key) -> None:
        """Not those of its children: where they have moved one, that stands."""
        for link in self.ours.links_at.get(key, ()):
            upward = link.upward()
            if (not upward or upward.source == key) and not self._missing([link[0], link[2]]):
                self.result.links[link] = self.ours.links[link]

    def withhold_what_they_build_on(self) -> None:
        present = self.result.things
        for key in [*self.only_they_changed, *self._missing_ends()]:
            if key in present or key not in self.theirs.things:
                continue
            is_entry = isinstance(self.theirs.things[key], EntryFacts)
            if is_entry and (key in self.withheld or key not in self.only_they_changed):
                present[key] = self.theirs.things[key]  # it only holds their sense
            elif key not in self.withheld:
                self._withhold(key, self.conflict(Clash.WE_REMOVED, key))
        for link in list(self.result.links):
            if self._missing([link.source, link.target]):
                del self.result.links[link]
        for key, conflict in self.withheld.items():
            self._lodge_children_of(key, conflict)

    def _withhold(self, key: Key, conflict: Conflict) -> None:
        present = self.result.things
        for one in self.theirs.needed_with(key, present):
            for sense in self.theirs.senses.get(one, ()):
                self._withhold_sense(sense, conflict)
            self._set_aside(one, conflict)

    def _withhold_sense(self, key: Key, conflict: Conflict) -> None:
        sense: Any = self.result.things.get(key)
        if sense is None or sense.synset != self.theirs.things[key].synset:
            return
        if key in self.ours.things:
            self.result.things[key] = sense._replace(synset=self.ours.things[key].synset)
            conflict.things[key] = sense
        else:
            del self.result.things[key]
            self._set_aside(key, conflict)

    def _set_aside(self, key: Key, conflict: Conflict) -> None:
        thing = conflict.things[key] = self.theirs.things[key]
        self.withheld.setdefault(key, conflict)
        if isinstance(thing, SenseFacts):  # its entry may go for want of senses
            conflict.things.setdefault(thing.entry, self.theirs.things[thing.entry])
        for link in self.theirs.links_at.get(key, ()):
            conflict.links[link] = self.theirs.links[link]

    def _lodge_children_of(self, key: Key, conflict: Conflict) -> None:
        """What they put below a withheld synset needs a place meanwhile."""
        for link in self.theirs.links_at.get(key, ()):
            upward = link.upward()
            if not upward or upward.target != key or upward.source not in self.result.things:
                continue
            child = upward.source
            if child in self.ours.things:
                if link not in self.base.links and child not in self.left_in_place:
                    self._leave_in_place(child, conflict)
            elif stand_in := conflict.twin or self._nearest_ancestor(key):
                ends = (child, stand_in) if link == upward else (stand_in, child)
                lodging = Link(ends[0], link.kind, ends[1])
                if lodging not in self.result.links:
                    self.result.links[lodging] = self.theirs.links[link]
                    conflict.links[lodging] = None

    def _nearest_ancestor(self, key: Key) -> Key | None:
        return next(iter(nearest(key, self.theirs.hierarchy, self.result.things)), None)

    def break_cycles(self) -> bool:
        """Two moves that are sound apart may not be together. Says whether more is left to do."""
        placements = self.result.placements()
        hierarchy = _hierarchy(placements)
        for key, placement in placements.items():
            if key not in self.ours.things or key in self.left_in_place:
                continue
            if parents_in(placement) <= self.ours.parents(key):
                continue
            if _is_on_cycle(key, hierarchy) and not _is_on_cycle(key, self.theirs.hierarchy):
                self._leave_in_place(key, self.conflict(Clash.BOTH_MOVED, key))
                return True
        return bool(self._missing_ends())

    def _missing_ends(self) -> list[Key]:
        ends: list[Key] = []
        for sense in self.result.all_of(SenseFacts).values():
            ends += (sense.synset, sense.entry)
        for source, _kind, target in self.result.links:
            ends += (source, target)
        return self._missing(ends)

    def _missing(self, keys: Iterable[Key]) -> list[Key]:
        present = self.result.things
        return [key for key in keys if key not in present and isinstance(key, int)]


def _differ(one: Any, other: Any, apart_from: tuple[str, ...]) -> bool:
    fields = zip(one._fields, one, other, strict=True)
    return any(mine != yours for name, mine, yours in fields if name not in apart_from)


def _hierarchy(placements: dict[Key, list[Link]]) -> dict[Key, list[Key]]:
    return {key: [up.target for up in parents_in(links)] for key, links in placements.items()}


def _is_on_cycle(key: Key, hierarchy: dict[Key, list[Key]]) -> bool:
    return any(key in {one, *ancestors(one, hierarchy)} for one in hierarchy.get(key, ()))
