"""Words that begin or end alike, or are spelled alike, often sit together."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Area,
    Explanations,
    Gather,
    Queries,
    Signal,
    Votes,
    by_lemmas,
    others,
    upwards,
)
from pipeline.attach.matrices import Index
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.relatives import SHORTEST_PART, SHORTEST_REST

GRAM = 4
TELLING = 200  # a run of letters in more lemmas than this finds no lookalikes


def endings(lemma: str) -> list[str]:
    """What may be the last part of a compound or phrase, longest first."""
    words = lemma.replace("-", " ").split()
    if len(words) > 1:
        return [" ".join(words[cut:]) for cut in range(1, len(words))]
    return [lemma[cut:] for cut in range(SHORTEST_REST, len(lemma) - SHORTEST_PART + 1)]


def beginnings(lemma: str) -> list[str]:
    return [ending[::-1] for ending in endings(lemma[::-1])]


def grams(lemma: str) -> list[str]:
    marked = f"<{lemma}>"
    return [marked[start : start + GRAM] for start in range(len(marked) - GRAM + 1)]


class Spelling:
    def __init__(self, context: FeatureContext) -> None:
        lemmas = [
            lemma if not name else ""
            for lemma, name in zip(context.inventory.lemmas, context.inventory.is_name, strict=True)
        ]
        self.whole = Index([lemma] for lemma in lemmas)
        self.lengths = np.array([len(lemma) for lemma in lemmas])
        self.suffixes = {
            n: Index([lemma[-n:]] if len(lemma) > n else [] for lemma in lemmas) for n in (3, 4, 6)
        }
        self.grams = Index(grams(lemma) if " " not in lemma else lemma.split() for lemma in lemmas)

    def given(self, known: Taxonomy) -> Gather:
        above = known.divided @ known.parents
        under = {
            n: mx.strongest(mx.shares(index.owners @ above, 1), 40)
            for n, index in self.suffixes.items()
        }
        owners = self.grams.owners @ known.present.astype(np.float32)
        rarity = (np.log((known.present.sum() + 1) / (owners + 1)) * (owners < TELLING)).astype(
            np.float32
        )
        rarest = 0.7 * np.log(known.present.sum() + 2)
        sizes = np.sqrt(self.grams.has @ rarity**2) + 1

        def gather(queries: Queries) -> Iterator[Signal]:
            letters = np.array([len(lemma) + 1 for lemma in queries.lemmas])
            for kind, cut in (("ends_in", endings), ("begins_with", beginnings)):
                inside = others(
                    self.whole.find(map(cut, queries.lemmas)) @ self.whole.owners, queries, known
                )
                inside = mx.scale_rows(mx.scale_columns(inside, self.lengths**2), 1 / letters**2)
                yield Explanations(
                    kind, "", mx.with_values(inside, inside.data * (inside.data > 0.15))
                )
                yield from by_lemmas(kind, inside, known, 1, 0.3)
            for n, index in self.suffixes.items():
                yield Votes(
                    f"last {n} letters",
                    index.find([w[-n:]] for w in queries.lemmas) @ under[n],
                    0.1 * n,
                )
            own = mx.scale_columns(
                self.grams.find(grams(lemma) + lemma.split() for lemma in queries.lemmas), rarity**2
            )
            alike = mx.scale_rows(
                mx.scale_columns(own @ self.grams.owners, 1 / sizes),
                1 / (rarest * np.sqrt(letters)),
            )
            alike = mx.strongest(others(alike, queries, known), 10)
            yield Explanations(
                "spelled_like",
                "spelled_like",
                mx.with_values(alike, alike.data * (alike.data > 0.4)),
            )
            synsets = alike.power(3) @ known.tempered
            yield from upwards("lookalikes", synsets, known, 0.4, 0.4)
            yield Area("lookalikes", synsets)

        return gather
