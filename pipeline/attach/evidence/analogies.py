"""Words that are built alike are placed alike: "pear liqueur" goes where "cherry liqueur" is.

Known words that share one part with the word vote, the more so if their other parts are alike.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Area,
    Explanations,
    Gather,
    Queries,
    Signal,
    of_words,
    others,
    upwards,
)
from pipeline.attach.matrices import Index, Matrix
from pipeline.attach.structure import Structure
from pipeline.attach.taxonomy import Taxonomy

# A vote grows as exp(this x the cosine of the parts that differ).
SHARPNESS = 7
VOTERS = 40
SUFFIX_LETTERS = 3


class Analogy(NamedTuple):
    shared: Callable[[list[str], Structure], list[str]]
    differing: Callable[[Structure], np.ndarray]
    # How strongly it nominates its voters' synsets, their parents and their grandparents.
    weights: tuple[float, ...]


def _suffixes(lemmas: list[str], _: Structure) -> list[str]:
    return ["" if " " in lemma else lemma[-SUFFIX_LETTERS:] for lemma in lemmas]


def _modifiers(_: list[str], structure: Structure) -> list[str]:
    return [own[0] if own else "" for own in structure.modifiers]


ANALOGIES = {
    "same head": Analogy(lambda _, s: s.heads, lambda s: s.modifier_numbers, (0.3, 1.2, 0.4)),
    "same modifier": Analogy(_modifiers, lambda s: s.head_numbers, (0.6, 0.6)),
    "same suffix": Analogy(_suffixes, lambda s: s.modifier_numbers, (0.3, 0.5)),
}


def _as_keys(parts: list[str]) -> Iterator[list[str]]:
    return ([part] if part else [] for part in parts)


class Analogies:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        lemmas, structure = context.inventory.lemmas, context.structure
        self.indexes = {
            name: Index(_as_keys(analogy.shared(lemmas, structure)))
            for name, analogy in ANALOGIES.items()
        }

    def given(self, known: Taxonomy) -> Gather:
        def gather(queries: Queries) -> Iterator[Signal]:
            for name, analogy in ANALOGIES.items():
                index = self.indexes[name]
                keys = _as_keys(analogy.shared(queries.lemmas, queries.structure))
                family = others(index.find(keys) @ index.owners, queries, known)
                likeness = self._likeness(family, analogy, queries, known)
                # The slack keeps one or two unlike voters from counting as a consensus.
                votes = mx.strongest(mx.shares(likeness, np.exp(SHARPNESS * 0.3)), VOTERS)
                synsets = votes @ known.divided
                yield from upwards(name, synsets, known, *analogy.weights)
                yield Area(name, synsets)
                if name == "same head":
                    yield Explanations("", "spelled_like", mx.strongest(votes, 6))
                    everyone = mx.shares(family, 1) @ known.divided
                    parents = mx.strongest(everyone @ known.parents, VOTERS)
                    yield from upwards("parents of that head", parents, known, 0.5, 0.2)
                yield of_words({f"words with the {name}": np.log1p(mx.row_sizes(family))})

        return gather

    def _likeness(
        self, family: Matrix, analogy: Analogy, queries: Queries, known: Taxonomy
    ) -> Matrix:
        space, meanings = self.context.vectors(known).space, self.context.constituents.meanings
        differing = analogy.differing(self.context.structure)[family.indices]
        numbers, column = np.unique(differing, return_inverse=True)
        own = space.directions(meanings[analogy.differing(queries.structure)])
        cosines = own @ space.directions(meanings[numbers]).T
        return mx.with_values(family, np.exp(SHARPNESS * cosines[mx.row_of_cells(family), column]))
