"""Count vectors: which words a word is used beside, weighted by PPMI and reduced by SVD."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pipeline.vectors.vocabulary import Vocabulary, chunks

WINDOW = 8
SMOOTHING = 0.75  # of the contexts' counts (Levy, Goldberg and Dagan 2015)
CONTEXTS = 10_000  # the commonest words
FITTED_ROWS = 6000  # the commonest words settle the axes, and rarer ones would only blur them
ITERATIONS, SPARE_AXES = 3, 32


def by_position(vocabulary: Vocabulary) -> sparse.csr_array:
    """The two words on either side, each position apart: this finds words that behave alike."""
    return sparse.hstack(
        [ppmi(cooccurrences(vocabulary, [at])) for at in (-2, -1, 1, 2)], format="csr"
    )


def by_window(vocabulary: Vocabulary) -> sparse.csr_array:
    """All the words nearby: this finds words of one topic."""
    return ppmi(cooccurrences(vocabulary, [*range(-WINDOW, 0), *range(1, WINDOW + 1)]))


def cooccurrences(vocabulary: Vocabulary, offsets: Sequence[int]) -> sparse.csr_array:
    """How often each row has each context at one of `offsets`: (rows + 1, contexts)."""
    rows, positions = vocabulary.uses
    bounds = np.searchsorted(rows, np.arange(len(vocabulary) + 2))
    width, blocks = min(CONTEXTS, len(vocabulary)), []
    for part in chunks(len(vocabulary) + 1, 1000):
        first, last = bounds[part.start], bounds[part.stop]
        beside = vocabulary.at(positions[first:last, None] + np.array(offsets))
        cells = ((rows[first:last, None] - part.start) * np.int32(width) + beside)[beside < width]
        cells, counts = np.unique(cells, return_counts=True)
        shape = (part.stop - part.start, width)
        blocks.append(sparse.csr_array((counts.astype(np.float32), np.divmod(cells, width)), shape))
    return sparse.vstack(blocks, format="csr")


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """In place, for they may be many."""
    context, cells = counts.sum(axis=0) ** SMOOTHING, counts.data
    cells /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    cells /= (context / max(context.sum(), 1))[counts.indices]
    np.log(np.maximum(cells, 1, out=cells), out=cells)
    counts.eliminate_zeros()
    return counts


def reduce(weights: sparse.csr_array, dimensions: int, seed: int) -> np.ndarray:
    """SVD of the rows, which are given length 1 in place: (rows, at most dimensions)."""
    from sklearn.utils.extmath import randomized_svd

    lengths = np.sqrt(weights.power(2).sum(axis=1))
    weights.data /= np.repeat(lengths, np.diff(weights.indptr))
    _, strengths, axes = randomized_svd(
        weights[:FITTED_ROWS],
        dimensions,
        n_oversamples=SPARE_AXES,
        n_iter=ITERATIONS,
        random_state=seed,
    )
    # The square root keeps the strongest axes from drowning the others.
    return weights @ (axes.T / np.sqrt(np.maximum(strengths, 1e-4)))
