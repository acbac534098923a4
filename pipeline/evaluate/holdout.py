"""Words that are taken out of a wordnet, and where they belong."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.folds import RELATIONS, hide_words
from pipeline.attach.matrices import Matrix
from pipeline.attach.sampling import is_alone, is_leaf
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.vocabulary import Vocabulary

# The paper's, for each set.
SET_SIZE = 1388
# Of the words, for each set: taking more would measure a poorer wordnet than the user has.
MOST_SHARE = 0.1
FEWEST_WORDS = 5


@dataclass
class WordSet:
    words: list[Word]
    rows: np.ndarray  # (words,) in the vocabulary
    frequencies: np.ndarray
    gold: dict[str, Matrix]  # for each relation: (words, synsets)


class Holdout:
    """`sets` has the paper's "dev" and "test" words and, where there are enough, "new" ones.

    Those are like the words that people add. "new_glossed" has them again, with their glosses.
    """

    def __init__(self, known: Taxonomy, sets: dict[str, WordSet]) -> None:
        self.known, self.sets = known, sets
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
    """None if too few words have a vector and a hypernym or, with no hierarchy, a synonym."""
    inventory, random = taxonomy.inventory, np.random.default_rng(seed)
    rows = inventory.rows(vocabulary)
    frequencies = np.append(vocabulary.counts, 0)[rows]
    if taxonomy.parents.nnz:
        is_placed = taxonomy.senses @ mx.row_sizes(taxonomy.parents) > 0
    else:
        is_placed = taxonomy.senses @ (mx.row_sizes(taxonomy.members) > 1) > 0
    eligible = np.flatnonzero(is_placed & (frequencies > 0))
    size = min(SET_SIZE, int(MOST_SHARE * len(eligible)))
    if size < FEWEST_WORDS:
        return None
    dev, test = random.choice(eligible, (2, size), replace=False)
    chosen = {"dev": dev, "test": test}

    # Of the leaves with one sense and no synonym, the rarer half is like what a wordnet lacks.
    leaves = np.flatnonzero(is_placed & is_leaf(taxonomy) & is_alone(taxonomy) & ~inventory.is_name)
    leaves = random.permutation(np.setdiff1d(leaves, [dev, test]))
    rare = leaves[np.argsort(frequencies[leaves], kind="stable")][: len(leaves) // 2]
    size = min(SET_SIZE, len(rare) // 2, int(MOST_SHARE * is_placed.sum()))
    if size >= FEWEST_WORDS:
        chosen["new"] = random.choice(rare, size, replace=False)

    fold = hide_words(taxonomy, np.concatenate(list(chosen.values())))
    sets, start = {}, 0
    for name, lemmas in chosen.items():
        part = slice(start, start := start + len(lemmas))
        gold = {relation: fold.answers[output][part] for output, relation in enumerate(RELATIONS)}
        sets[name] = WordSet(fold.words[part], rows[lemmas], frequencies[lemmas], gold)
    if "new" in chosen:
        glosses = [inventory.glosses[synset] for synset in taxonomy.senses[chosen["new"]].indices]
        if sum(map(bool, glosses)) > len(glosses) / 2:
            pairs = zip(sets["new"].words, glosses, strict=True)
            glossed = [replace(word, gloss=gloss) for word, gloss in pairs]
            sets["new_glossed"] = replace(sets["new"], words=glossed)
    return Holdout(fold.known, sets)
