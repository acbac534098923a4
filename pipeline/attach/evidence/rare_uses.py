"""A word or phrase with too few uses for a vector gets a rough one from the words around them.

The linear map is learned from a few uses of words that have one (Khodak et al. 2018).
"""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Features, Gather, Queries, Signal, Votes
from pipeline.attach.evidence.centroids import cosines
from pipeline.attach.occurrences import Uses
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit

# The map is learned from about so many words that have a vector, and so many uses of each.
TRAINING_WORDS, TRAINING_USES = 6000, 4
RIDGE_PENALTY = 5
# In tokens on either side. The nearest are told apart by position, and by these many dimensions.
REACH, NEAREST, NEAREST_DIMENSIONS = 10, 2, 48
NOMINATED = 16
PARTS_WEIGHT = 0.7  # of its head and modifiers, in finding those


class RareUses:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context

    def _surroundings(self, uses: Uses, words: int) -> np.ndarray:
        resources = self.context.resources
        vocabulary, space = resources.vocabulary, resources.embeddings.joint
        steps = np.arange(1, REACH + 1)
        rows = vocabulary.at(np.stack([uses.first[:, None] - steps, uses.last[:, None] + steps], 2))
        shape = words, len(space)
        beside = space[rows[:, :NEAREST], :NEAREST_DIMENSIONS]
        by_word = mx.matrix(uses.word, np.arange(len(rows)), (words, len(rows)))
        weights = resources.weight[rows] / np.sqrt(steps)[:, None]
        around = mx.matrix(uses.word.repeat(2 * REACH), rows.ravel(), shape, weights.ravel())
        nearest_words = by_word @ beside.reshape(len(rows), 2 * NEAREST * beside.shape[3])
        sums = np.hstack([nearest_words, around @ space])
        return sums / np.sqrt(by_word.sum(axis=1) + 0.1)[:, None]

    @cached_property
    def _map(self) -> np.ndarray:
        """From surroundings to the joint space."""
        resources = self.context.resources
        vocabulary = resources.vocabulary
        words = np.flatnonzero(vocabulary.is_word & ~vocabulary.is_name[:-1])
        rows = words[:: max(1, len(words) // TRAINING_WORDS)]
        word, positions = vocabulary.uses_of(rows, TRAINING_USES)
        inputs = self._surroundings(Uses(word, positions, positions), len(rows))
        penalty = RIDGE_PENALTY * np.eye(inputs.shape[1], dtype=np.float32)
        outputs = resources.embeddings.joint[rows]
        return np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ outputs)

    def given(self, known: Taxonomy) -> Gather:
        vectors, to_joint = self.context.vectors(known), self._map
        tables = {
            "gloss": (vectors.glosses, np.arange(len(known.alive))),
            "family": (vectors.family, vectors.own_row),
        }

        def gather(queries: Queries) -> Iterator[Signal]:
            is_rare = queries.rows == len(self.context.resources.vocabulary)
            uses = queries.uses.where(is_rare[queries.uses.word])
            words = vectors.space.of(self._surroundings(uses, len(is_rare)) @ to_joint)
            found_in_text = np.unique(uses.word)
            from_parts = vectors.space.directions(queries.parts[found_in_text])
            likely = unit(words[found_in_text] + PARTS_WEIGHT * from_parts)
            found, likeness = nearest(likely, vectors.family[:-1], NOMINATED)
            fading = np.maximum(likeness, 0) / np.sqrt(1 + np.arange(found.shape[1]))
            voters = found_in_text.repeat(found.shape[1])
            families = mx.matrix(
                voters, vectors.heads[found].ravel(), queries.barred.shape, fading.ravel()
            )
            yield Votes("families by rare uses", families, 0.7)
            for name, (table, rows) in tables.items():
                measure = partial(cosines, words[:, :, None], table, rows)
                yield Features((f"rare uses to {name}",), measure)

        return gather
