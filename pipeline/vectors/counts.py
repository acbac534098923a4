"""Count vectors: which words a word is used beside, weighted by PPMI and reduced by SVD."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from scipy import sparse

from pipeline.vectors.vocabulary import Vocabulary, chunks

WINDOW = 8
SMOOTHING = 0.75  # of the contexts' counts (Levy, Goldberg and Dagan 2015)
CONTEXTS = 10_000  # the commonest words
FITTED_ROWS = 6000  # the commonest words settle the axes, and rarer ones would only blur them
ROWS_AT_ONCE = 1000
ITERATIONS, SPARE_AXES = 3, 32

# Each group of offsets has contexts of its own. The two words on either side, each position apart,
# find words that behave alike. All the words nearby find words of one topic.
Groups = Sequence[Sequence[int]]
BY_POSITION: Groups = [[-2], [-1], [1], [2]]
BY_WINDOW: Groups = [[*range(-WINDOW, 0), *range(1, WINDOW + 1)]]


def count_vectors(vocabulary: Vocabulary, groups: Groups, dimensions: int, seed: int) -> np.ndarray:
    """(rows + 1, at most dimensions). A large text's counts are too many to hold at once."""
    from sklearn.utils.extmath import randomized_svd

    blocks = _weights(vocabulary, groups)
    commonest = sparse.vstack(list(islice(blocks, FITTED_ROWS // ROWS_AT_ONCE)), format="csr")
    _, strengths, axes = randomized_svd(
        commonest, dimensions, n_oversamples=SPARE_AXES, n_iter=ITERATIONS, random_state=seed
    )
    # The square root keeps the strongest axes from drowning the others.
    axes = np.ascontiguousarray(axes.T / np.sqrt(np.maximum(strengths, 1e-4)))
    return np.vstack([block @ axes for block in chain([commonest], blocks)])


def _weights(vocabulary: Vocabulary, groups: Groups) -> Iterator[sparse.csr_array]:
    """PPMI, in rows of length 1, a block at a time."""
    parts = list(chunks(len(vocabulary) + 1, ROWS_AT_ONCE))
    shares = [_context_shares(vocabulary, parts, offsets) for offsets in groups]
    for part in parts:
        counts = (_cooccurrences(vocabulary, part, offsets) for offsets in groups)
        weights = sparse.hstack(list(map(_ppmi, counts, shares)), format="csr")
        lengths = np.sqrt(weights.power(2).sum(axis=1))
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        yield weights


def _beside(
    vocabulary: Vocabulary, part: slice, offsets: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the sampled uses of this part, (uses,), and those at the offsets from each."""
    rows, positions = vocabulary.uses
    own = slice(*np.searchsorted(rows, np.array([part.start, part.stop], np.int32)))
    return rows[own], vocabulary.at(positions[own, None] + np.array(offsets))


def _context_shares(
    vocabulary: Vocabulary, parts: list[slice], offsets: Sequence[int]
) -> np.ndarray:
    counts = np.zeros(min(CONTEXTS, len(vocabulary)))
    for part in parts:
        _, beside = _beside(vocabulary, part, offsets)
        counts += np.bincount(beside.ravel(), minlength=len(counts))[: len(counts)]
    smoothed = counts.astype(np.float32) ** SMOOTHING
    return smoothed / max(smoothed.sum(), 1)


def _cooccurrences(vocabulary: Vocabulary, part: slice, offsets: Sequence[int]) -> sparse.csr_array:
    """How often each row has each context at one of `offsets`."""
    rows, beside = _beside(vocabulary, part, offsets)
    width = min(CONTEXTS, len(vocabulary))
    cells = ((rows[:, None] - part.start) * np.int32(width) + beside)[beside < width]
    cells, counts = np.unique(cells, return_counts=True)
    shape = (part.stop - part.start, width)
    return sparse.csr_array((counts.astype(np.float32), np.divmod(cells, width)), shape)


def _ppmi(counts: sparse.csr_array, context_shares: np.ndarray) -> sparse.csr_array:
    """In place."""
    cells = counts.data
    cells /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    cells /= context_shares[counts.indices]
    np.log(np.maximum(cells, 1, out=cells), out=cells)
    counts.eliminate_zeros()
    return counts
