"""Small operations on sparse matrices, which is what most evidence is made of."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

Matrix: TypeAlias = sparse.csr_array


def matrix(
    rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1
) -> Matrix:
    """Values given for one cell are added up."""
    cells = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return Matrix(
        (np.broadcast_to(np.asarray(values, np.float32), cells[0].shape).copy(), cells), shape
    )


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> Matrix:
    """How often each cell is named."""
    cells, counts = np.unique(rows.astype(np.int64) * shape[1] + columns, return_counts=True)
    return matrix(*np.divmod(cells, shape[1]), shape, counts)


def from_lists(lists: Sequence[Sequence[int]], width: int) -> Matrix:
    """A 1 for each column that a row's list names."""
    return _ones(map(len, lists), chain.from_iterable(lists), width)


def _ones(sizes: Iterable[int], columns: Iterable[int], width: int) -> Matrix:
    starts, cells = (
        np.fromiter(accumulate(sizes, initial=0), np.int32),
        np.fromiter(columns, np.int32),
    )
    ones = Matrix((np.ones(len(cells), np.float32), cells, starts), (len(starts) - 1, width))
    ones.sum_duplicates()
    ones.data[:] = 1
    return ones


def from_ranked(columns: np.ndarray, values: np.ndarray, width: int) -> Matrix:
    """From two arrays (rows, count)."""
    starts = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    ranked = Matrix(
        (values.astype(np.float32).ravel(), columns.astype(np.int32).ravel(), starts),
        (len(columns), width),
    )
    ranked.eliminate_zeros()
    return ranked


def with_values(cells: Matrix, values: np.ndarray) -> Matrix:
    """The same cells with other values, less those that are now zero."""
    changed = Matrix(
        (values.astype(np.float32), cells.indices.copy(), cells.indptr.copy()), cells.shape
    )
    changed.eliminate_zeros()
    return changed


def binary(cells: Matrix) -> Matrix:
    return with_values(cells, cells.data != 0)


def row_sizes(cells: Matrix) -> np.ndarray:
    return np.diff(cells.indptr)


def row_of_cells(cells: Matrix) -> np.ndarray:
    return np.repeat(np.arange(cells.shape[0], dtype=np.int32), row_sizes(cells))


def in_row(cells: Matrix, row: int) -> np.ndarray:
    return cells.indices[cells.indptr[row] : cells.indptr[row + 1]]


def holds(cells: Matrix, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Whether each of these cells is filled."""
    cells.sort_indices()
    return cells[rows, columns] > 0 if len(rows) else np.zeros(0, bool)


def ranked_row(cells: Matrix, row: int) -> list[tuple[int, float]]:
    """Columns and values, largest first."""
    span = slice(cells.indptr[row], cells.indptr[row + 1])
    return sorted(
        zip(cells.indices[span].tolist(), cells.data[span].tolist(), strict=True),
        key=lambda cell: -cell[1],
    )


def row_maxima(cells: Matrix) -> np.ndarray:
    maxima, filled = np.zeros(cells.shape[0], np.float32), row_sizes(cells) > 0
    maxima[filled] = np.maximum.reduceat(cells.data, cells.indptr[:-1][filled])
    return maxima


def best_columns(cells: Matrix) -> np.ndarray:
    """Each row's column with the largest value, the lowest of equals; -1 for an empty row."""
    cells.sort_indices()
    rows, best = row_of_cells(cells), np.full(cells.shape[0], -1)
    top = np.flatnonzero(cells.data == row_maxima(cells)[rows])[::-1]
    best[rows[top]] = cells.indices[top]
    return best


def scale_rows(cells: Matrix, factors: np.ndarray) -> Matrix:
    return with_values(cells, cells.data * np.repeat(factors, row_sizes(cells)))


def scale_columns(cells: Matrix, factors: np.ndarray) -> Matrix:
    return with_values(cells, cells.data * factors[cells.indices])


def shares(cells: Matrix, slack: float = 0) -> Matrix:
    """Rows that sum to 1, or with `slack` to less where there is little in them."""
    return scale_rows(cells, 1 / np.maximum(cells.sum(axis=1) + slack, 1e-9))


def strongest(cells: Matrix, count: int) -> Matrix:
    """Only each row's `count` largest values."""
    values = cells.data.copy()
    for row in np.flatnonzero(row_sizes(cells) > count):
        own = values[cells.indptr[row] : cells.indptr[row + 1]]
        own[np.argpartition(own, -count)[:-count]] = 0
    return with_values(cells, values)


def reach(starts: Matrix, links: Matrix, steps: float = np.inf) -> Matrix:
    """Each row's columns, and all that `links` lead to in so many steps. They may form cycles."""
    found = level = starts
    while level.nnz and steps > 0:
        level, steps = binary(level @ links), steps - 1
        level = binary(level - level.multiply(found))
        found = found + level
    return found


class Index:
    """Which of a set of keys, such as endings, each of some words has."""

    def __init__(self, keys_of_words: Iterable[Sequence[str]]) -> None:
        lists = list(keys_of_words)
        self.columns = {
            key: number for number, key in enumerate(dict.fromkeys(chain.from_iterable(lists)))
        }
        cells = map(self.columns.__getitem__, chain.from_iterable(lists))
        self.has = _ones(map(len, lists), cells, len(self.columns))  # (words, keys)
        self.owners = self.has.T.tocsr()  # (keys, words)

    def find(self, keys_of_words: Iterable[Iterable[str]]) -> Matrix:
        """The same for other words: (words, keys)."""
        lists = [
            [self.columns[key] for key in keys if key in self.columns] for keys in keys_of_words
        ]
        return from_lists(lists, len(self.columns))
