"""Words made from synonyms are often synonyms.

"Amelioration" leads by "ameliorate" and "improve" to "improvement".
"""

from collections.abc import Iterator
from functools import reduce
from operator import matmul

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Explanations,
    Gather,
    Queries,
    Signal,
    by_lemmas,
    others,
    upwards,
)
from pipeline.attach.matrices import Index, Matrix
from pipeline.attach.taxonomy import Taxonomy
from pipeline.text.normalise import search_key

SHORTEST_STEM = 3
LONGEST_SUFFIX = 6
LONGEST_INFLECTION = 2


class Stems:
    """Finds the bases that a word may come from: those it begins with, but for their ending."""

    def __init__(self, bases: list[str]) -> None:
        self.lengths = np.array([len(base) for base in bases])
        self.index = Index(self._stems(base, LONGEST_INFLECTION) for base in bases)
        self.strength = np.array([4.0 ** min(len(stem), 12) for stem in self.index.columns])

    @staticmethod
    def _stems(word: str, cut: int) -> list[str]:
        key = "" if " " in word else search_key(word)
        return [
            key[:n]
            for n in range(max(SHORTEST_STEM, len(key) - cut, (len(key) + 1) // 2), len(key) + 1)
        ]

    def bases(self, words: list[str]) -> Matrix:
        """(words, bases), with the longest match near 1."""
        stems = self.index.find(self._stems(word, LONGEST_SUFFIX) for word in words)
        found = mx.scale_columns(
            mx.scale_columns(stems, self.strength) @ self.index.owners, 0.7**self.lengths
        )
        found = mx.scale_rows(found, 1 / np.maximum(mx.row_maxima(found), 1e-9))
        return mx.with_values(found, found.data * (found.data > 0.1))


class Derivations:
    def __init__(self, context: FeatureContext) -> None:
        inventory, glosses, classes = context.inventory, context.glosses, context.other_classes
        bases = classes.words
        self.stems = Stems(list(bases))
        self.derived = self.stems.bases(inventory.lemmas).T.tocsr()  # (bases, lemmas)
        # Adjectives have no hypernyms. They cluster, as "hilly" and "craggy" do around "rough".
        similar = mx.shares(classes.links(lambda node: node.similar)).sqrt()
        self.senses, self.members = mx.shares(classes.senses).sqrt(), classes.members
        self.paths = {
            "synonym": [],
            "hypernym": [classes.links(lambda node: node.hypernyms)],
            "similar": [similar],
            "cluster": [similar, similar],
        }
        exact = [bases.get(word, -1) for word in glosses.words]
        base = np.array(exact, int)[glosses.word]
        there = base >= 0
        shape = (len(bases), len(inventory.ids))
        self.using = mx.matrix(
            base[there], glosses.gloss[there], shape, 1 / (3 + glosses.position[there])
        )

    def given(self, known: Taxonomy) -> Gather:
        using = mx.strongest(mx.shares(mx.scale_columns(self.using, known.alive), 0.3), 50)

        def gather(queries: Queries) -> Iterator[Signal]:
            bases = self.stems.bases(queries.lemmas)
            yield from by_lemmas(
                "same base", others(bases @ self.derived, queries, known), known, 0.5, 0.5
            )
            yield from upwards("gloss uses its base", bases @ using, known, 0.7, 0.7)
            for name, links in self.paths.items():
                related = reduce(matmul, links, bases @ self.senses) @ self.members
                related -= related.multiply(mx.binary(bases))
                lemmas = others(related @ self.derived, queries, known)
                yield Explanations("derived_alike", "", mx.strongest(lemmas, 12))
                yield from by_lemmas(f"from its base's {name}", lemmas, known, 0.7, 0.5)
                if name == "synonym":
                    yield from upwards(
                        "gloss uses its base's synonym", related @ using, known, 0.3, 0.3
                    )

        return gather
