"""Walks over a hierarchy, given as each synset's parents. All of them end, cycles or not."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TypeVar

Key = TypeVar("Key", bound=str | int)  # a synset's id, or the key of its row
Parents = Mapping[Key, Sequence[Key]]


def nearest(synset: Key, parents: Parents[Key], wanted: Container[Key]) -> list[Key]:
    """The first wanted synset on each path upwards."""
    found: list[Key] = []
    seen, queue = {synset}, [synset]
    for current in queue:
        for parent in parents.get(current, ()):
            if parent not in seen:
                seen.add(parent)
                (found if parent in wanted else queue).append(parent)
    return found


def ancestors(synset: Key, parents: Parents[Key], avoiding: Key | None = None) -> set[Key]:
    seen, queue = {synset}, [synset]
    for current in queue:
        fresh = [
            parent
            for parent in parents.get(current, ())
            if parent not in seen and parent != avoiding
        ]
        seen.update(fresh)
        queue += fresh
    return seen - {synset}


def cycles(parents: Parents[Key]) -> Iterator[list[Key]]:
    """Cycles of two or more synsets. Cutting each from its last to its first leaves none."""
    finished: set[Key] = set()
    for start, direct in parents.items():
        if start in finished or finished.issuperset(direct):  # as nearly all are
            finished.add(start)
            continue
        path = {start: iter(direct)}
        while path:
            synset = next(reversed(path))
            parent = next(path[synset], None)
            if parent is None:
                finished.add(path.popitem()[0])
            elif parent in path:
                if parent != synset:
                    steps = list(path)
                    yield steps[steps.index(parent) :]
            elif parent not in finished:
                path[parent] = iter(parents.get(parent, ()))


def implied_links(parents: Parents[Key]) -> Iterator[tuple[Key, Key, Key]]:
    """A synset, one of its parents, and another of its parents that lies above the first."""
    for child, direct in parents.items():
        if len(direct) > 1:
            above = {
                parent: ancestors(parent, parents, avoiding=child)
                for parent in direct
                if parent != child
            }
            for far in above:
                # Two parents on one cycle imply each other, and neither is the one to drop.
                if near := next(
                    (p for p in above if far in above[p] and p not in above[far]), None
                ):
                    yield child, near, far
