"""Neighbours by the user's own vectors, which may come from far more text than the project has."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.evidence.base import Gather, Measures, Queries, Signal, Witnesses, by_lemmas, others
from pipeline.attach.evidence.centroids import cosines
from pipeline.attach.evidence.neighbours import WIDE, ranked
from pipeline.attach.material import Sources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit


class OwnVectors:
    def __init__(self, sources: Sources) -> None:
        self.own, self.lexicon = sources.material.own_vectors, sources.lexicon

    def given(self, known: Taxonomy) -> Gather:
        own, lexicon = self.own, self.lexicon
        if own is None:
            return lambda queries: iter(())
        rows = own.rows(lexicon.lemmas, lexicon.pos)
        voters = np.flatnonzero((rows >= 0) & known.present & ~lexicon.is_name)
        mean = unit(own.vectors[rows[voters]]).sum(axis=0) / max(1, len(voters))
        vectors = unit(unit(own.vectors[rows[voters]]) - mean)
        members = unit(known.tempered[voters].T @ vectors)
        tables = members, unit(known.children @ members)

        def gather(queries: Queries) -> Iterator[Signal]:
            rows = own.rows(queries.lemmas, lexicon.pos)
            words = unit(unit(own.vectors[rows]) - mean) * (rows >= 0)[:, None]
            found, likeness = nearest(words, vectors, WIDE)
            for count in (5, 20, WIDE):
                lemmas = others(ranked(voters[found], likeness, count, len(known.present)), queries, known)
                yield from by_lemmas(f"{count} own neighbours", lemmas, known, 0.7, 0.7, 0.3)
            yield Witnesses("similar_member", "similar_below", mx.strongest(lemmas, 10))
            yield Measures(
                ("own members", "own children"),
                lambda candidates: np.stack([cosines(words, table, candidates) for table in tables], axis=2),
            )

        return gather
