"""How far down the hierarchy a candidate keeps company with some votes.

Votes pass up only a link or two. This tells a "cocktail" that is a dish from one that is a drink
when the voters are merely other foods.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy

DEEPEST = 25  # links: more than real hierarchies have, and a bound on the cost of a long chain


class Branches:
    """A branch is a synset that has children, with all that is below it."""

    def __init__(self, known: Taxonomy) -> None:
        tops = np.flatnonzero(mx.row_sizes(known.children))
        selves = mx.matrix(tops, np.arange(len(tops)), (len(known.alive), len(tops)))
        among_tops = mx.reach(selves[tops], known.parents[tops][:, tops], DEEPEST)
        self.within = mx.binary(selves + known.parents[:, tops] @ among_tops)  # (synsets, branches)
        sizes = np.ones(len(known.alive), np.float32)
        sizes[tops] = self.within.sum(axis=0)
        # What a branch tells beyond its parent's: the gain in Resnik's information content.
        information = np.log(known.alive.sum() / sizes)
        self.gains = np.maximum(information - mx.shares(known.parents) @ information, 0)[tops]

    def agreement(self, supports: Sequence[Matrix], candidates: np.ndarray) -> np.ndarray:
        """(words, count, supports), from votes (words, synsets) and candidates (words, count)."""
        words, count = candidates.shape
        branches = len(self.gains)
        within = self.within[candidates.ravel()]
        # Each pair of a word and a branch that holds any of its candidates gets a number.
        cells = mx.row_of_cells(within) // count * branches + within.indices
        pair_of = np.zeros(words * branches, np.int32)
        pair_of[cells] = np.arange(1, len(cells) + 1)
        held = mx.shares(sparse.vstack(supports, format="csr")) @ self.within
        support, word = np.divmod(mx.row_of_cells(held), words)
        shares = np.zeros((len(cells) + 1, len(supports)), np.float32)
        shares[pair_of[word * branches + held.indices], support] = np.sqrt(held.data)
        gains = Matrix(
            (self.gains[within.indices], pair_of[cells], within.indptr),
            (candidates.size, len(shares)),
        )
        return (gains @ shares).reshape(words, count, -1)
