"""Cosines that suit the wordnet: the more its sisters agree in a direction, the more it counts."""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import lengths

# These were chosen on folds of three wordnets.
DIMENSIONS = 128
SHRINKAGE = 1.5  # towards the plain cosine
FLOOR = 0.02  # of the best direction's agreement, that every direction is granted
# Words belong together if they share a synset, a parent or a grandparent, with these weights.
SYNSET_WEIGHT, GRANDPARENT_WEIGHT = 0.5, 0.7


class Adapted:
    """`space`, turned and stretched. `rows` are those of the taxonomy's lemmas."""

    def __init__(self, space: np.ndarray, rows: np.ndarray, known: Taxonomy) -> None:
        self._axes = _discriminants(space, rows, known)
        self._turned = self.of(space)

    def of(self, vectors: np.ndarray) -> np.ndarray:
        """Unit vectors, from ones in the first space."""
        turned = vectors @ self._axes
        turned /= lengths(turned)
        return turned

    def at(self, rows: np.ndarray) -> np.ndarray:
        return self._turned[rows]

    def sums(self, parts: mx.Matrix) -> np.ndarray:
        """From weights (things, rows + 1)."""
        return parts @ self._turned

    def directions(self, parts: mx.Matrix) -> np.ndarray:
        """The sums, given length 1."""
        sums = self.sums(parts)
        sums /= lengths(sums)
        return sums


def _discriminants(space: np.ndarray, rows: np.ndarray, known: Taxonomy) -> np.ndarray:
    """Linear discriminant analysis, with overlapping groups for classes."""
    voters = np.flatnonzero(known.present & (rows < len(space) - 1))
    vectors, senses = space[rows[voters]], known.divided[voters]
    parents = senses @ known.parents
    groups = mx.shares(
        SYNSET_WEIGHT * senses + parents + GRANDPARENT_WEIGHT * parents @ known.parents
    )
    groups = groups[:, np.unique(groups.indices)]
    damping, sums = 1 / (groups.sum(axis=0) + 1), groups.T @ vectors
    # A word's agreement with itself says nothing, so it is taken off.
    with_itself = vectors.T @ (vectors * (groups.power(2) @ damping)[:, None])
    agreement = sums.T @ (sums * damping[:, None]) - with_itself
    spreads, axes = np.linalg.eigh(vectors.T @ vectors)
    whiten = axes / np.sqrt(spreads + SHRINKAGE * spreads.mean() + 1)
    agreed, axes = np.linalg.eigh(whiten.T @ agreement @ whiten)
    weights = np.sqrt(np.maximum(agreed + FLOOR * agreed[-1], 0) + 10 / (len(voters) + 1) ** 1.5)
    return (whiten @ axes * weights)[:, -DIMENSIONS:].astype(np.float32)
