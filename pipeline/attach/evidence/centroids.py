"""How like the word is to a synset's members, its gloss and what is below it, by mean vectors."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Features, Gather, Queries, Signal, Votes
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit

NOMINATED = 24
RIDGE_PENALTY = 10


def cosines(
    words: np.ndarray, table: np.ndarray, rows: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """`rows` gives each synset's row of `table`."""
    return np.stack(
        [table.take(own, axis=0) @ word for word, own in zip(words, rows[candidates], strict=True)]
    )


def ridge(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The linear map that best gives `outputs`, held near the identity where examples are few."""
    prior = RIDGE_PENALTY * np.eye(inputs.shape[1], dtype=np.float32)
    return np.linalg.solve(inputs.T @ inputs + prior, inputs.T @ outputs + 0.1 * prior)


class Centroids:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context

    def given(self, known: Taxonomy) -> Gather:
        context, vectors = self.context, self.context.vectors(known)
        space = vectors.space
        voters = np.flatnonzero(context.used & known.present)
        known_words, senses = space.at(context.rows[voters]), vectors.usual_senses[voters]
        to_gloss = ridge(known_words, senses @ vectors.glosses)
        itself = np.arange(len(known.alive))
        tables = [
            ("members", vectors.members, itself),
            ("gloss", vectors.glosses, itself),
            *((name, table, vectors.own_row) for name, table in vectors.below.items()),
            ("sisters", vectors.family, vectors.parent_row),
        ]

        def gather(queries: Queries) -> Iterator[Signal]:
            words = space.directions(queries.parts)
            asked = {
                "word": words,
                "as gloss": unit(words @ to_gloss),
                "modifier": space.directions(queries.structure.modifier_parts),
                "own gloss": space.directions(context.resources.gloss_parts(queries.glosses)),
            }
            likely = unit(words + asked["as gloss"] + 2 * asked["own gloss"])
            found, likeness = nearest(likely, vectors.family[:-1], NOMINATED)
            fading = np.maximum(likeness, 0) / np.sqrt(1 + np.arange(found.shape[1]))
            families = mx.from_ranked(vectors.heads[found], fading, len(known.alive))
            yield Votes("nearest families", families, 1.5)
            stacked = np.stack(list(asked.values()), axis=2)
            for name, table, rows in tables:
                names = tuple(f"{one} to {name}" for one in asked)
                yield Features(names, partial(cosines, stacked, table, rows))

        return gather
