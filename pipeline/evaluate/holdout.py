"""Words that are taken out of a wordnet, and where they belong."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.folds import RELATIONS, hide_words
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.vocabulary import Vocabulary

SET_SIZE = 1388  # the paper's, for each of the two sets
MOST_SHARE = (
    0.1  # of the words, for each: taking more would measure a poorer wordnet than the user has
)
FEWEST_WORDS = 5


@dataclass
class WordSet:
    words: list[Word]
    rows: np.ndarray  # (words,) in the vocabulary
    frequencies: np.ndarray
    gold: dict[str, Matrix]  # for each relation: (words, synsets)


class Holdout:
    def __init__(self, known: Taxonomy, dev: WordSet, test: WordSet) -> None:
        self.known, self.dev, self.test = known, dev, test
        self._upwards = cache(self._climb)

    def _climb(self, synset: int) -> dict[int, int]:
        steps, level = {synset: 0}, [synset]
        while level:
            above = {int(h) for s in level for h in mx.in_row(self.known.parents, s)} - steps.keys()
            steps |= dict.fromkeys(above, steps[level[0]] + 1)
            level = list(above)
        return steps

    def distance(self, one: int, other: int) -> float:
        """Links on the shortest path through a common ancestor."""
        first, second = self._upwards(one), self._upwards(other)
        return min(
            (first[synset] + second[synset] for synset in first.keys() & second.keys()),
            default=np.inf,
        )


def hold_out(taxonomy: Taxonomy, vocabulary: Vocabulary, seed: int) -> Holdout | None:
    """Of the words with a vector and a hypernym, or a synonym where there is no hierarchy. None if they are too few."""
    rows = taxonomy.inventory.rows(vocabulary)
    placed = (
        mx.row_sizes(taxonomy.parents) > 0
        if taxonomy.parents.nnz
        else mx.row_sizes(taxonomy.members) > 1
    )
    eligible = np.flatnonzero((rows < len(vocabulary)) & (taxonomy.senses @ placed > 0))
    size = min(SET_SIZE, int(MOST_SHARE * len(eligible)))
    if size < FEWEST_WORDS:
        return None
    lemmas = np.random.default_rng(seed).choice(eligible, 2 * size, replace=False)
    fold = hide_words(taxonomy, lemmas)

    def half(part: slice) -> WordSet:
        gold: dict[str, Matrix] = {
            relation: fold.answers[n][part] for n, relation in enumerate(RELATIONS)
        }
        return WordSet(
            fold.words[part], rows[lemmas[part]], vocabulary.counts[rows[lemmas[part]]], gold
        )

    return Holdout(fold.known, half(slice(size)), half(slice(size, None)))
