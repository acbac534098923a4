"""Neighbours by the user's own vectors, which may come from far more text than the project has."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach.evidence.base import Gather, Measures, Queries, Signal
from pipeline.attach.evidence.centroids import cosines
from pipeline.attach.evidence.neighbours import Neighbourhood
from pipeline.attach.material import Sources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import unit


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
        itself = np.arange(len(known.alive))
        tables = members, unit(known.children @ members)

        def gather(queries: Queries) -> Iterator[Signal]:
            rows = own.rows(queries.lemmas, lexicon.pos)
            words = unit(unit(own.vectors[rows]) - mean) * (rows >= 0)[:, None]
            yield from Neighbourhood(words, voters, vectors, queries.own).signals(
                "own neighbours", known
            )
            yield Measures(
                ("own members", "own children"),
                lambda candidates: np.stack(
                    [cosines(words, table, itself, candidates) for table in tables], axis=2
                ),
            )

        return gather
