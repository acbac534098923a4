"""Relations to suggest for a new sense, and what its synset inherits.

benchmarks/entries.py measures each source. Only those that are mostly right are here.
"""

import re
from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple, TypeVar

from pipeline.entries.cues import Cues

T = TypeVar("T", bound=Hashable)

SHORTEST_STEM = 4
# A relative's first sense is suggested. With three senses or more that is mostly the wrong one.
MOST_SENSES = 2
# A relation that one or two sisters have is too often their own.
FEWEST_SISTERS = 3
SHARED_RELATIONS = ("domain_topic", "holo_part", "holo_member")
INHERITED_ATTRIBUTES = ("lexfile", "dc:subject")
LABEL = re.compile(r"\(([^()]{3,40})\) ")


class Relative(NamedTuple):
    relation: str
    lemma: str
    pos: str


def relatives_by_spelling(lemma: str, pos: str, cues: Cues) -> list[Relative]:
    """The words that it would be related to, if they exist. Most do not."""
    found = []
    for relation, source, target in cues.formations:
        stem = lemma.removeprefix(source.prefix).removesuffix(source.suffix)
        fits = source.pos == pos and source.prefix + stem + source.suffix == lemma
        if fits and len(stem) >= SHORTEST_STEM:
            found.append(Relative(relation, target.prefix + stem + target.suffix, target.pos))
    return list(dict.fromkeys(found))


def topic_in(gloss: str) -> str:
    """The label that a gloss opens with: "(botany) a ..."."""
    label = LABEL.match(gloss)
    return label[1] if label else ""


def shared_by(sisters: Collection[Iterable[T]], fewest: int = 1) -> set[T]:
    """What they all have, if there are enough of them to tell."""
    if len(sisters) < max(fewest, 1):
        return set()
    return set.intersection(*map(set, sisters))
