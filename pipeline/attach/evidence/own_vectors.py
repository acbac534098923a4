"""Neighbours by the user's own vectors, which may come from far more text than the project has."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Features, Gather, Queries, Signal
from pipeline.attach.evidence.centroids import cosines
from pipeline.attach.evidence.neighbours import Neighbourhood
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import unit


class OwnVectors:
    def __init__(self, context: FeatureContext) -> None:
        self.own, self.inventory = context.resources.own_vectors, context.inventory

    def given(self, known: Taxonomy) -> Gather:
        own, inventory = self.own, self.inventory
        if own is None:
            return lambda queries: iter(())
        rows = own.rows(inventory.lemmas, inventory.pos)
        voters = np.flatnonzero((rows >= 0) & known.present & ~inventory.is_name)
        mean = unit(own.vectors[rows[voters]]).sum(axis=0) / max(1, len(voters))
        vectors = unit(unit(own.vectors[rows[voters]]) - mean)
        members = unit(known.tempered[voters].T @ vectors)
        itself = np.arange(len(known.alive))
        tables = members, unit(known.children @ members)

        def gather(queries: Queries) -> Iterator[Signal]:
            rows = own.rows(queries.lemmas, inventory.pos)
            words = unit(unit(own.vectors[rows]) - mean) * (rows >= 0)[:, None]
            yield from Neighbourhood(words, voters, vectors, queries.own).signals(
                "own neighbours", known
            )
            yield Features(
                ("own members", "own children"),
                lambda candidates: np.stack(
                    [cosines(words, table, itself, candidates) for table in tables], axis=2
                ),
            )

        return gather
