"""What every kind of evidence is given, and what it answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.context import FeatureContext
from pipeline.attach.glosses import Glosses
from pipeline.attach.matrices import Matrix
from pipeline.attach.occurrences import Uses
from pipeline.attach.structure import Structure
from pipeline.attach.taxonomy import Taxonomy

LEVELS = ("synset", "parent", "grandparent")


@dataclass(frozen=True)
class Queries:
    """A batch of words to place."""

    words: Sequence[Word]
    lemmas: list[str]  # normalised
    is_name: np.ndarray  # (words,)
    rows: np.ndarray  # (words,) in the vocabulary
    uses: Uses
    structure: Structure
    parts: Matrix  # (words, vocabulary rows) what each one's vector is made of
    glosses: Glosses  # empty ones, for words that have none
    # Where a synset is being placed: its members, which must not vote for it, and itself with all
    # that is below it, which would make a cycle.
    own: Matrix  # (words, lemmas)
    barred: Matrix  # (words, synsets)


@dataclass(frozen=True)
class Votes:
    """Support for a few synsets, which also nominates them as candidates, with this `weight`.

    The weights were set on folds, to bring the most right places among the candidates. What a vote
    is worth in the score is learned.
    """

    name: str
    support: Matrix  # (words, synsets)
    weight: float = 0


@dataclass(frozen=True)
class Area:
    """Votes for the part of the hierarchy that these synsets are in. They nominate nothing."""

    name: str
    support: Matrix  # (words, synsets)


@dataclass(frozen=True)
class Features:
    """Features that are worked out only for the candidates."""

    names: tuple[str, ...]
    # From the candidates (words, count) to what broadcasts to (words, count, names).
    of: Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Explanations:
    """The words behind some votes, for a card to name. An empty kind of reason is never given."""

    at: str  # the kind of reason for a explanation's own synsets
    below: str  # and for those that it is up to two links below
    columns: Matrix  # (words, lemmas)


@dataclass(frozen=True)
class SynsetExplanations(Explanations):
    """As Explanations, but the columns are synsets."""


Signal = Votes | Area | Features | Explanations
Gather = Callable[[Queries], Iterator[Signal]]


class Evidence(Protocol):
    """The constructor indexes spellings and text. Senses and links come only through `given`.

    Every batch of words must yield the same features, in the same order.
    """

    def __init__(self, context: FeatureContext) -> None: ...

    def given(self, known: Taxonomy) -> Gather: ...


def of_words(columns: dict[str, np.ndarray]) -> Features:
    """Features (words,) that are the same for all of a word's candidates."""
    table = np.column_stack(list(columns.values()))[:, None]
    return Features(tuple(columns), lambda _: table)


def upwards(name: str, support: Matrix, known: Taxonomy, *weights: float) -> Iterator[Votes]:
    """Votes for these synsets, then for their parents, and so on: a level for each weight."""
    for number, weight in enumerate(weights):
        support = support @ known.parents if number else support
        yield Votes(f"{name}: {LEVELS[number]}", support, weight)


def by_lemmas(name: str, lemmas: Matrix, known: Taxonomy, *weights: float) -> Iterator[Votes]:
    """Votes of lemmas, which count for less in each sense the more senses they have."""
    return upwards(name, lemmas @ known.tempered, known, *weights)


def others(lemmas: Matrix, queries: Queries, known: Taxonomy) -> Matrix:
    """Only the lemmas that are in the wordnet, and are not the word itself."""
    if queries.own.nnz:
        lemmas = lemmas - lemmas.multiply(queries.own)
    return mx.scale_columns(lemmas, known.present)
