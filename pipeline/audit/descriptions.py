"""How like a synset is to a family or a branch, which is measured as if it were not in it.

So a link that the wordnet has looks like any other, and nothing needs to be taken out.
"""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.audit.kinship import cells, dots

# In synsets: how much a branch's own counts must outweigh those of the branch above it.
SMOOTHING = 8


class Families:
    """Each synset's children together. `description` has a row of length 1 or 0 for each synset."""

    def __init__(self, description: Matrix | np.ndarray, children: Matrix) -> None:
        self.description, self.children = description, children
        # Few synsets have children. One that has none serves for all such.
        sizes = mx.row_sizes(children)
        heads = np.append(np.flatnonzero(sizes), np.argmin(sizes))
        self.row = np.full(len(sizes), len(heads) - 1)
        self.row[heads] = np.arange(len(heads))
        self.sums = children[heads] @ description
        self.squares = (self.sums * self.sums).sum(axis=1)
        self.own_squares = (description * description).sum(axis=1)

    def to_sisters(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        """The cosine of each synset with its parent's other children."""
        is_there = cells(self.children, parents, synsets)
        rows = self.row[parents]
        products = dots(self.description, synsets, self.sums, rows)
        own = is_there * self.own_squares[synsets]
        squares = self.squares[rows] - 2 * is_there * products + own
        # What rounding leaves of an only child must not tell that it was there.
        return np.round((products - own) / np.sqrt(np.maximum(squares, 0.1)), 3) + 0.0

    def to_parent(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        return dots(self.description, synsets, self.description, parents)


class Branches:
    """How often each branch of the hierarchy uses each term. `terms` is (synsets, terms)."""

    def __init__(self, terms: Matrix, lineage: Matrix) -> None:
        self.terms, self.below = terms, mx.binary(lineage).T.tocsr()
        self.counts, self.sizes = self.below @ terms, mx.row_sizes(self.below)
        self.totals = terms.sum(axis=0)

    def lifts(self, synsets: np.ndarray, line: list[np.ndarray]) -> list[np.ndarray]:
        """Log likelihood ratios of the synsets' terms, along a line of branches from the top.

        A synset's hyponyms would move with it, so they are left out too.
        """
        own = self.terms[synsets]
        link, term = mx.row_of_cells(own), own.indices
        own_counts = cells(self.counts, synsets[link], term)
        others = len(self.sizes) - self.sizes[synsets[link]]
        anywhere = chance = (self.totals[term] - own_counts + 0.5) / (others + 1)
        found = []
        for heads in line:
            is_there = cells(self.below, heads, synsets)
            count = cells(self.counts, heads[link], term) - is_there[link] * own_counts
            size = self.sizes[heads] - is_there * self.sizes[synsets]
            # A branch's vocabulary is far from complete, so much is left to the one above.
            share = (count + SMOOTHING * chance) / (size[link] + SMOOTHING)
            chance = (share + chance) / 2
            lift = np.bincount(link, np.log(chance / anywhere), len(synsets))
            found.append(lift / np.sqrt(mx.row_sizes(own) + 1))
        return [*found, found[-1] - found[-2]]
