"""The words around the word, in it and in its own gloss are found in the glosses of its kin."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Area, Features, Gather, Queries, Signal, upwards
from pipeline.attach.taxonomy import Taxonomy

REACH = 10  # tokens on either side
CONTEXTS, SYNSETS = 40, 60  # the most telling of each are kept
TELLING = 400  # a word in more glosses than this says little


def _shared(own: mx.Matrix, bags: mx.Matrix, candidates: np.ndarray) -> np.ndarray:
    """(words, count, 1): the overlap of each word's bag with those of its candidates."""
    own = mx.scale_rows(own, 1 / np.sqrt(own.power(2).sum(axis=1) + 1))
    # Dense, but only in the few rows of the vocabulary that these words have.
    rows = np.unique(own.indices)
    column_of = np.full(own.shape[1], len(rows), np.int32)
    column_of[rows] = np.arange(len(rows))
    weights = np.zeros((own.shape[0], len(rows) + 1), np.float32)
    weights[mx.row_of_cells(own), column_of[own.indices]] = own.data

    theirs = bags[candidates.ravel()]
    word = mx.row_of_cells(theirs) // candidates.shape[1]
    theirs.data *= weights[word, column_of[theirs.indices]]
    return np.sqrt(theirs.sum(axis=1)).reshape(*candidates.shape, 1)


class Overlap:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context

    def given(self, known: Taxonomy) -> Gather:
        resources, vocabulary = self.context.resources, self.context.resources.vocabulary
        bags = (
            mx.scale_rows(self.context.gloss_parts, known.alive)
            + 0.3 * known.members @ self.context.parts
        )
        spread = np.bincount(bags.indices, minlength=bags.shape[1])
        rarity = np.log((known.alive.sum() + 1) / (spread + 1))
        bags = mx.scale_columns(bags, rarity)
        bags = mx.scale_rows(bags, 1 / np.sqrt(bags.power(2).sum(axis=1) + 1))
        holders = mx.scale_columns(bags, spread < TELLING).T.tocsr()
        usual = resources.frequency / len(vocabulary.text.tokens)

        def gather(queries: Queries) -> Iterator[Signal]:
            word, positions, _ = queries.uses
            around = vocabulary.at(positions[:, None] + np.arange(-REACH, REACH + 1))
            fits = (around != queries.rows[word, None]) & (around < len(vocabulary))
            counts = mx.tally(
                np.broadcast_to(word[:, None], around.shape)[fits],
                around[fits],
                queries.parts.shape,
            )
            expected = counts.sum(axis=1)[mx.row_of_cells(counts)] * usual[counts.indices]
            surprise = np.maximum(np.log((counts.data + 0.2) / (expected + 0.2)), 0) * np.sqrt(
                np.log1p(counts.data)
            )
            contexts = mx.strongest(
                mx.with_values(counts, surprise * (spread[counts.indices] > 0)), CONTEXTS
            )
            contexts = mx.scale_rows(contexts, 1 / np.sqrt(contexts.power(2).sum(axis=1) + 4))
            asked = {"contexts": contexts, "gloss": resources.gloss_parts(queries.glosses)}
            asked["modifiers"] = queries.structure.modifier_parts
            for name, words in asked.items():
                shared = words @ holders
                shared = mx.strongest(shared - shared.multiply(queries.barred), SYNSETS)
                yield from upwards(f"{name} in glosses", shared.power(2), known, 0.8, 0.8, 0.3)
                if name == "contexts":
                    yield Area("contexts", shared.power(2))
                overlap = partial(_shared, mx.scale_columns(words, rarity), bags)
                yield Features((f"{name} shared with gloss",), overlap)

        return gather
