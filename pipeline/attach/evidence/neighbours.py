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
            for number, (name, space) in enumerate(spaces.items()):
                indices, cosines = nearest(unit(queries.parts @ space), vectors[name], 30 if number else WIDE)

                def first(count: int, found: np.ndarray = voters[indices], cosines: np.ndarray = cosines) -> Matrix:
                    return others(ranked(found, cosines, count, len(known.present)), queries, known)

                if number:
                    yield from by_lemmas(f"{name} neighbours", first(30), known, 0.3, 0.5)
                    continue
                yield Witnesses("similar_member", "similar_below", first(20))
                yield from upwards("3 neighbours", first(3) @ known.senses, known, 0.3, 0.3)
                yield from by_lemmas("20 neighbours", first(20), known, 1, 1, 0.5)
                yield from upwards("100 neighbours", first(WIDE) @ known.divided, known, 0.5, 1, 0.7)
                closeness = np.stack([cosines[:, :n].sum(axis=1) / n for n in (1, 10, WIDE)], axis=1)
                yield Measures(("nearest", "nearest 10", "nearest 100"), lambda _, c=closeness: c[:, None])

        return gather
