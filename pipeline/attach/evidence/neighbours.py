"""The known words that are used most like the word vote for their synsets and the ones above."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Area,
    Explanations,
    Features,
    Gather,
    Queries,
    Signal,
    Votes,
    upwards,
)
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest

# How many neighbours vote, and how many of them take part in the kernel regression.
WIDE, NEAR = 100, 48
# Its kernel is exp(SHARPNESS x (cosine - 1)). Both were chosen on folds.
SHARPNESS, RIDGE = 3, 0.5


class Neighbourhood:
    """Each word's nearest among the lemmas `voters`, whose unit vectors are `vectors`."""

    def __init__(
        self, words: np.ndarray, voters: np.ndarray, vectors: np.ndarray, own: Matrix
    ) -> None:
        self.voters, self.vectors, self.width = voters, vectors, own.shape[1]
        self.found, self.cosines = nearest(words, vectors, WIDE)
        if own.nnz:
            self.cosines *= np.take_along_axis(own[:, voters].toarray(), self.found, 1) == 0
            order = np.argsort(-self.cosines, axis=1, kind="stable")
            self.found, self.cosines = (
                np.take_along_axis(array, order, 1) for array in (self.found, self.cosines)
            )

    def first(self, count: int) -> Matrix:
        """Votes (words, lemmas) that fade with rank."""
        cosines = np.maximum(self.cosines[:, :count], 0)
        return self._votes(cosines / (1 + np.arange(cosines.shape[1]) * 5 / count))

    def independent(self) -> Matrix:
        """Votes by kernel regression: ten neighbours that are alike count little more than one."""
        cosines = self.cosines[:, :NEAR]
        near = self.vectors[self.found[:, :NEAR]] * (cosines > 0)[:, :, None]
        kernel = np.exp(SHARPNESS * (near @ near.transpose(0, 2, 1) - 1)) + RIDGE * np.eye(
            near.shape[1]
        )
        weights = np.linalg.solve(
            kernel, (np.exp(SHARPNESS * (cosines - 1)) * (cosines > 0))[:, :, None]
        )
        return self._votes(np.maximum(weights[:, :, 0], 0) * (cosines > 0))

    def _votes(self, weights: np.ndarray) -> Matrix:
        return mx.from_ranked(self.voters[self.found[:, : weights.shape[1]]], weights, self.width)

    def signals(self, name: str, known: Taxonomy) -> Iterator[Signal]:
        yield Explanations("similar_member", "similar_below", self.first(12))
        yield from upwards(f"3 {name}", self.first(3) @ known.senses, known, 0.3, 0.3)
        independent = self.independent() @ known.tempered
        yield from upwards(f"independent {name}", independent, known, 1.5, 1.5, 0.7)
        yield Area(name, independent)
        yield from upwards(f"100 {name}", self.first(WIDE) @ known.divided, known, 0.7, 1.2, 0.7)
        closeness = np.stack(
            [self.cosines[:, :count].sum(axis=1) / count for count in (1, 10, WIDE)], axis=1
        )
        yield Features(
            (f"nearest of {name}", f"10 of {name}", f"100 of {name}"), lambda _: closeness[:, None]
        )


class Neighbours:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context

    def given(self, known: Taxonomy) -> Gather:
        voters = np.flatnonzero(self.context.used & known.present)
        adapted = self.context.vectors(known)
        space = adapted.space
        vectors = space.at(self.context.rows[voters])

        def gather(queries: Queries) -> Iterator[Signal]:
            near = Neighbourhood(space.directions(queries.parts), voters, vectors, queries.own)
            yield from near.signals("neighbours", known)
            votes = near.first(20)
            yield from upwards(
                "neighbours' usual senses", votes @ adapted.usual_senses, known, 0.5, 1
            )
            yield Votes(
                "parents of neighbours' first senses", votes @ known.ordered @ known.parents
            )

        return gather
