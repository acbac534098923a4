"""What a sound hierarchy is. The checks, every edit and every undo are judged by these rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Generic, NamedTuple

from pipeline.wordnet.graph import word_class
from pipeline.wordnet.hierarchy import Key, ancestors, cycles, implied_links

INSTANCE = "instance_hypernym"


def classes_differ(pos: str, other: str) -> bool:
    """A part of speech that is not stated differs from none."""
    return pos != other and bool(pos and other) and word_class(pos) != word_class(other)


class Rule(Enum):
    """Each is named for its breach. The gravest comes first."""

    CYCLE = auto()
    BELOW_INSTANCE = auto()
    INSTANCE_AND_KIND = auto()
    IMPLIED = auto()


class Breach(NamedTuple, Generic[Key]):
    """The link from `child` up to `parent` breaks a rule."""

    rule: Rule
    child: Key
    parent: Key
    through: tuple[Key, ...] = ()  # the whole cycle, or the nearer parent that implies this one


class Hierarchy(Generic[Key]):
    """A wordnet's upward links, or all those on the ways up from some of its synsets."""

    def __init__(self, links: Iterable[tuple[Key, str, Key]]) -> None:
        self.parents: dict[Key, list[Key]] = {}
        self.instance_of: dict[Key, list[Key]] = {}
        self.kind_of: dict[Key, Key] = {}  # the first that is no instance link
        for child, kind, parent in links:
            parents = self.parents.setdefault(child, [])
            if parent not in parents:
                parents.append(parent)
            if kind == INSTANCE:
                self.instance_of.setdefault(child, []).append(parent)
            else:
                self.kind_of.setdefault(child, parent)

    def breaches(self) -> Iterator[Breach[Key]]:
        for cycle in cycles(self.parents):
            yield Breach(Rule.CYCLE, cycle[-1], cycle[0], tuple(cycle))
        for child, parents in self.parents.items():
            for parent in parents:
                if parent in self.instance_of:
                    yield Breach(Rule.BELOW_INSTANCE, child, parent)
        for child in self.instance_of:
            if child in self.kind_of:
                yield Breach(Rule.INSTANCE_AND_KIND, child, self.kind_of[child])
        for child, near, far in implied_links(self.parents):
            yield Breach(Rule.IMPLIED, child, far, (near,))

    def links_in(self, breach: Breach[Key]) -> set[tuple[Key, Key]]:
        """Each child and parent whose link has a part in the breach."""
        rule = breach.rule
        child: Key = breach.child
        parent: Key = breach.parent
        if rule is Rule.CYCLE:
            return self._between(child, child)
        if rule is Rule.IMPLIED:
            return self._between(child, parent)
        if rule is Rule.BELOW_INSTANCE:
            return {(child, parent)} | {(parent, above) for above in self.instance_of[parent]}
        return {(child, above) for above in self.parents[child]}

    def _between(self, low: Key, high: Key) -> set[tuple[Key, Key]]:
        """The links on any way up from one synset to another."""
        children = defaultdict(list)
        for step in {low} | ancestors(low, self.parents):
            for parent in self.parents.get(step, ()):
                children[parent].append(step)
        on_the_way = {high} | ancestors(high, children)
        return {(child, parent) for parent in on_the_way for child in children[parent]}
