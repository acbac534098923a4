"""Nearest neighbours by cosine."""

import numpy as np

from pipeline.vectors.vocabulary import chunks

CELLS = 2_000_000  # similarities held at once


def lengths(vectors: np.ndarray) -> np.ndarray:
    """Of the rows, as a column that they can be divided by."""
    return np.maximum(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)), 1e-9)[..., None]


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1. A row of zeros, which stands for no vector, stays as it is."""
    return vectors / lengths(vectors)


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors less their mean, which says only that they are words."""
    vectors = unit(vectors)
    real = vectors.any(axis=1, keepdims=True)
    return unit((vectors - vectors.sum(axis=0) / max(1, int(real.sum()))) * real)


def largest(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `count` largest scores, largest first."""
    count = min(count, scores.shape[1])
    columns = (
        np.argpartition(scores, -count, axis=1)[:, -count:]
        if count
        else np.zeros((len(scores), 0), int)
    )
    values = np.take_along_axis(scores, columns, 1)
    order = np.argsort(-values, axis=1, kind="stable")
    return np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)


def nearest(queries: np.ndarray, known: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For unit vectors: indices into `known`, and cosines, each (queries, at most count)."""
    parts = list(chunks(len(queries), max(32, CELLS // max(1, len(known))))) or [slice(0)]
    indices, cosines = zip(
        *(largest(queries[part] @ known.T, count) for part in parts), strict=True
    )
    return np.concatenate(indices), np.concatenate(cosines)
