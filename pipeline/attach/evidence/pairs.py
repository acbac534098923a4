"""The pairs that the language's written patterns found: "boats such as kayaks"."""

from collections.abc import Iterator

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Explanations, Gather, Queries, Signal, by_lemmas, others
from pipeline.attach.taxonomy import Taxonomy


class Pairs:
    def __init__(self, context: FeatureContext) -> None:
        inventory = context.inventory
        pairs = [
            (inventory.normalise(low), inventory.normalise(high), sure)
            for low, high, sure in context.resources.pairs
        ]
        self.numbers = {
            word: n
            for n, word in enumerate(
                dict.fromkeys(word for low, high, _ in pairs for word in (low, high))
            )
        }
        size = len(self.numbers) + 1  # the last row is for a word in no pair
        lows, highs = (
            [self.numbers[pair[0]] for pair in pairs],
            [self.numbers[pair[1]] for pair in pairs],
        )
        self.up = mx.matrix(lows, highs, (size, size), [pair[2] for pair in pairs])
        self.down = self.up.T.tocsr()
        found = [inventory.find(word) for word in self.numbers] + [None]
        self.lemmas = mx.from_lists(
            [[] if lemma is None else [lemma] for lemma in found], len(inventory.lemmas)
        )

    def given(self, known: Taxonomy) -> Gather:
        def gather(queries: Queries) -> Iterator[Signal]:
            if not self.numbers:
                return
            rows = [self.numbers.get(lemma, -1) for lemma in queries.lemmas]
            above = others(self.up[rows] @ self.lemmas, queries, known)
            below = others(self.down[rows] @ self.lemmas, queries, known)
            yield Explanations("pattern_hypernym", "", above)
            yield Explanations("pattern_hyponym", "", below)
            yield from by_lemmas("paired hypernym", above, known, 0.7)
            yield from by_lemmas("paired hyponym", below, known, 0.3, 0.3)

        return gather
