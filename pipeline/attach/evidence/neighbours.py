"""The known words that are used most like the word vote for their synsets and the ones above."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.evidence.base import (
    Gather,
    Measures,
    Queries,
    Signal,
    Witnesses,
    by_lemmas,
    others,
    upwards,
)
from pipeline.attach.material import Sources
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit

WIDE = 100
COUNTS = {"joint": WIDE, "position": 30, "window": 30, "word2vec": 30}  # neighbours in each space


def ranked(indices: np.ndarray, cosines: np.ndarray, count: int, width: int) -> Matrix:
    """The first `count` neighbours, each with a vote that fades with its rank."""
    fading = 1 / (1 + np.arange(indices[:, :count].shape[1]) * 5 / count)
    return mx.from_ranked(indices[:, :count], np.maximum(cosines[:, :count], 0) * fading, width)


class Neighbours:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    def given(self, known: Taxonomy) -> Gather:
        voters = np.flatnonzero(self.sources.used & known.present)
        spaces = self.sources.material.spaces
        vectors = {name: space[self.sources.rows[voters]] for name, space in spaces.items()}

        def gather(queries: Queries) -> Iterator[Signal]:
            found = {
                name: nearest(unit(queries.parts @ spaces[name]), vectors[name], count)
                for name, count in COUNTS.items()
            }

            def first(space: str, count: int) -> Matrix:
                indices, cosines = found[space]
                return others(ranked(voters[indices], cosines, count, len(known.present)), queries, known)

            yield Witnesses("similar_member", "similar_below", first("joint", 12))
            yield from upwards("3 neighbours", first("joint", 3) @ known.senses, known, 0.3, 0.3)
            yield from by_lemmas("20 neighbours", first("joint", 20), known, 1, 1, 0.5)
            yield from upwards("100 neighbours", first("joint", WIDE) @ known.divided, known, 0.5, 1, 0.7)
            for space, count in list(COUNTS.items())[1:]:
                yield from by_lemmas(f"{space} neighbours", first(space, count), known, 0.3, 0.5)
            closeness = np.stack([found["joint"][1][:, :n].sum(axis=1) / n for n in (1, 10, WIDE)], axis=1)
            yield Measures(("nearest", "nearest 10", "nearest 100"), lambda _: closeness[:, None])

        return gather
