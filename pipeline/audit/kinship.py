"""How two synsets are related, asked for many pairs at once."""

from functools import cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.vectors.vocabulary import chunks

FEW_PAIRS, PAIRS_AT_ONCE = 1000, 20_000
# No wordnet is deeper. It also ends the walk up a cycle.
DEEPEST = 25
FAR = 2 * DEEPEST
FADING = 0.8  # what an ancestor counts for, beside its child


def cells(table: Matrix, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    if not len(rows):
        return np.zeros(0, np.float32)
    table.sum_duplicates()
    # SciPy bisects a row only when asked for a tenth of all cells. Otherwise it reads all of it.
    asked = max(len(rows), table.nnz // 10 + 1) if len(rows) > FEW_PAIRS else len(rows)
    return table[np.resize(rows, asked), np.resize(columns, asked)][: len(rows)]


def dots(
    left: Matrix | np.ndarray, rows: np.ndarray, right: Matrix | np.ndarray, others: np.ndarray
) -> np.ndarray:
    """Each of `rows` of `left` times its fellow in `others` of `right`, whose rows may be long."""
    if isinstance(left, np.ndarray):
        found = np.empty(len(rows), np.float32)
        for part in chunks(len(rows), PAIRS_AT_ONCE):
            found[part] = np.einsum("ij,ij->i", left[rows[part]], right[others[part]])
        return found
    own = left[rows]
    pair = mx.row_of_cells(own)
    return np.bincount(pair, own.data * cells(right, others[pair], own.indices), len(rows))


def unit_rows(table: Matrix) -> Matrix:
    return mx.scale_rows(table, 1 / np.sqrt(table.power(2).sum(axis=1) + 1e-12))


def by_rarity(table: Matrix) -> Matrix:
    """TF-IDF, in rows of length 1."""
    rows_with = np.bincount(table.indices, minlength=table.shape[1])
    return unit_rows(mx.scale_columns(table, np.log((table.shape[0] + 1) / (rows_with + 0.5))))


class Kinship:
    """`parents` is (synsets, synsets), and `members` is (synsets, lemmas)."""

    def __init__(self, parents: Matrix, members: Matrix) -> None:
        self.parents, self.members = parents, members

    @cached_property
    def lineage(self) -> Matrix:
        """Each synset and its ancestors, with 1 more than the number of links up to them."""
        numbers = np.arange(self.parents.shape[0])
        found = level = mx.matrix(numbers, numbers, self.parents.shape)
        for links in range(1, DEEPEST):
            level = mx.binary(level @ self.parents)
            level = level - mx.binary(level.multiply(found))
            found = found + level * (links + 1)
        return found

    @cached_property
    def ancestry(self) -> Matrix:
        """As `lineage`, weighted so that the product of two rows says how close they are, to 1."""
        return by_rarity(mx.with_values(self.lineage, FADING**self.lineage.data))

    def is_at_or_above(self, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
        return cells(self.lineage, lower, upper) > 0

    def path(self, ones: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The links up from each to the nearest ancestor that the two share, or FAR."""
        lines = self.lineage[ones]
        pair = mx.row_of_cells(lines)
        theirs = cells(self.lineage, others[pair], lines.indices)
        shared = np.flatnonzero(theirs)
        farthest_first = shared[np.argsort(-(lines.data + theirs)[shared], kind="stable")]
        up, down = np.full((2, len(ones)), FAR)
        up[pair[farthest_first]] = lines.data[farthest_first] - 1
        down[pair[farthest_first]] = theirs[farthest_first] - 1
        return up, down

    def shared_words(self, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
        return dots(self.members, ones, self.members, others)
