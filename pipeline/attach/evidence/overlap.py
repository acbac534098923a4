"""The words around the word, in it and in its own gloss are found in the glosses of its kin."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Gather, Queries, Signal, upwards
from pipeline.attach.taxonomy import Taxonomy

REACH = 10  # tokens on either side
CONTEXTS, SYNSETS = 40, 60  # the most telling of each are kept
TELLING = 400  # a word in more glosses than this says little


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
        bags = mx.scale_columns(bags, np.log((known.alive.sum() + 1) / (spread + 1)))
        bags = mx.scale_rows(bags, 1 / np.sqrt(bags.power(2).sum(axis=1) + 1))
        holders = mx.scale_columns(bags, spread < TELLING).T.tocsr()
        usual = resources.frequency / len(vocabulary.text.tokens)

        def gather(queries: Queries) -> Iterator[Signal]:
            word, positions = vocabulary.uses_of(queries.rows)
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
            asked["parts"] = queries.structure.modifier_parts + queries.structure.head_parts
            for name, words in asked.items():
                shared = words @ holders
                shared = mx.strongest(shared - shared.multiply(queries.barred), SYNSETS)
                yield from upwards(f"{name} in glosses", shared.power(2), known, 0.8, 0.8, 0.3)

        return gather
