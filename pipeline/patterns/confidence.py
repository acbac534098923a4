"""How likely each pair is: by its sightings, and by how it fits other pairs and the vectors."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pipeline.patterns.pairs import Pair
from pipeline.vectors.space import Space

# Rounded from a logistic regression on English pairs that WordNet judges; the last is a guess.
BIAS = -3.0
WEIGHTS = {
    "support": 0.7,
    "cosine": 2.8,
    "coherence": 2.5,
    "hyponyms": 0.3,
    "rivals": -0.35,
    "chain": 1.0,
    "general": -0.25,
    "compound": 1.6,
    "odd_one": -1.0,
}
USUAL_COSINE = 0.35  # stands in where a word is too rare to have a vector


class Fit:
    """The pairs as a graph whose links are weighted by their support."""

    def __init__(self, pairs: Sequence[Pair], space: Space) -> None:
        self.space = space
        self.above: dict[str, dict[str, float]] = defaultdict(dict)
        lists: dict[str, dict[str, float]] = defaultdict(dict)
        self.by_kind: dict[tuple[str, bool], float] = defaultdict(float)
        for pair in pairs:
            self.by_kind[pair.hypernym, pair.instance] += pair.support
            self.above[pair.hyponym][pair.hypernym] = lists[pair.hypernym][pair.best.item.head] = (
                pair.support
            )
        self.upwards = {lemma: sum(links.values()) for lemma, links in self.above.items()}
        self.downwards = {lemma: sum(items.values()) for lemma, items in lists.items()}
        self.coherence = {lemma: self._coherence(items) for lemma, items in lists.items()}

    def confidence(self, pair: Pair) -> float:
        return 1 / (
            1
            + math.exp(
                -BIAS - sum(WEIGHTS[name] * value for name, value in self.signs(pair).items())
            )
        )

    def signs(self, pair: Pair) -> dict[str, float]:
        low, high, support = pair.hyponym, pair.hypernym, min(pair.support, 0.999)
        heads = pair.best.item.head, pair.best.match.hypernym.head
        cosine = None if heads[0] == heads[1] else self.space.cosine(*heads)
        steps = (
            (weight, self.above.get(middle, {}).get(high, 0))
            for middle, weight in self.above[low].items()
        )
        return {
            "support": math.log(support / (1 - support)),
            "cosine": USUAL_COSINE if cosine is None else cosine,
            "coherence": self.coherence[high],  # fruits are alike; "problems" are not
            "hyponyms": math.log(self.downwards[high] + 0.1),
            "rivals": math.log(
                self.upwards[low] + 0.1
            ),  # a word with many hypernyms is mostly a stray
            "chain": max(map(min, steps)),  # dog, mammal, animal
            "general": math.log1p(self.downwards.get(low, 0)),
            "compound": not pair.instance and low.endswith(high),
            "odd_one": not pair.instance
            and self.by_kind[high, True] > 2 * self.by_kind[high, False],  # among names
        }

    def _coherence(self, items: dict[str, float]) -> float:
        """The weighted mean cosine among a hypernym's hyponyms, drawn towards 0 if few."""
        lemmas = [lemma for lemma in items if lemma in self.space]
        weights = np.array([items[lemma] for lemma in lemmas])
        total, own = weights @ self.space.of(lemmas), weights @ weights
        return float((total @ total - own) / (weights.sum() ** 2 - own + 0.5))
