"""From the evidence about a batch of words to each one's candidate synsets and their features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from pipeline.attach import matrices as mx
from pipeline.attach.branches import Branches
from pipeline.attach.evidence.base import Area, Explanations, Features, Gather, Queries, Votes
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy

# Candidates a word. On folds, 64 lost a tenth of the synonyms, and 128 gained nothing.
COUNT = 96
# So many of the best supported synsets also nominate their children, with this weight.
PARENTS_HEARD, CHILDREN_WEIGHT = 10, 0.5
NONE = 255  # the slot of a synset that is no candidate


@dataclass
class Candidates:
    synsets: np.ndarray  # (words, COUNT)
    mask: np.ndarray  # (words, COUNT) false where a word has fewer
    names: list[str]
    features: np.ndarray  # (words, COUNT, names)
    # (words x COUNT, words x COUNT) from a candidate to its parents among the same word's
    links: Matrix
    glossed: np.ndarray  # (words,) whether each came with a gloss
    explanations: list[Explanations]
    slots: np.ndarray  # (words, synsets) the inverse of `synsets`

    def pick(self, cells: Matrix) -> np.ndarray:
        """The candidates' values in a matrix (words, synsets)."""
        rows = mx.row_of_cells(cells)
        picked = np.zeros((len(self.synsets), NONE + 1), np.float32)
        picked[rows, self.slots[rows, cells.indices]] = cells.data
        return picked[:, :COUNT]


def find_candidates(
    queries: Queries, gathers: Sequence[Gather], known: Taxonomy, branches: Branches
) -> Candidates:
    signals = [signal for gather in gathers for signal in gather(queries)]
    votes = [signal for signal in signals if isinstance(signal, Votes)]
    measures = [signal for signal in signals if isinstance(signal, Features)]
    areas = {signal.name: signal.support for signal in signals if isinstance(signal, Area)}
    names_of_areas = tuple(f"area of {name}" for name in areas)
    measures.append(Features(names_of_areas, partial(branches.agreement, list(areas.values()))))
    synsets, strength = _nominate(votes, known, queries.barred)
    mask = strength > 0
    slots = np.full(queries.barred.shape, NONE, np.uint8)
    words, places = np.nonzero(mask)
    slots[words, synsets[mask]] = places
    names = (
        [vote.name for vote in votes]
        + ["nomination"]
        + [name for measure in measures for name in measure.names]
    )
    features = np.empty((*synsets.shape, len(names)), np.float32)
    explanations = [signal for signal in signals if isinstance(signal, Explanations)]
    links, glossed = _links(synsets, mask, slots, known), queries.glosses.sizes > 0
    found = Candidates(synsets, mask, names, features, links, glossed, explanations, slots)
    column = len(votes) + 1
    features[:, :, :column] = np.sqrt(
        [*(found.pick(vote.support) for vote in votes), strength]
    ).transpose(1, 2, 0)
    for measure in measures:
        features[:, :, column : column + len(measure.names)] = measure.of(synsets)
        column += len(measure.names)
    features[~mask] = 0
    return found


def _nominate(votes: list[Votes], known: Taxonomy, barred: Matrix) -> tuple[np.ndarray, np.ndarray]:
    """The synsets with the most support. Each vote is scaled by the word's best of its kind."""
    size = barred.shape[0]
    factors = np.concatenate(
        [vote.weight / np.maximum(mx.row_maxima(vote.support), 1e-9) for vote in votes]
    )
    adder = mx.matrix(
        np.tile(np.arange(size), len(votes)), np.arange(len(factors)), (size, len(factors)), factors
    )
    total = adder @ sparse.vstack([vote.support for vote in votes], format="csr")
    parents = mx.scale_columns(mx.strongest(total, PARENTS_HEARD), known.is_family)
    total = total + CHILDREN_WEIGHT * parents @ mx.shares(known.children, 2)
    if barred.nnz:
        total = total - total.multiply(barred)
    total = mx.strongest(total, COUNT)
    rows = mx.row_of_cells(total)
    order = np.lexsort((-total.data, rows))
    synsets, strength = np.zeros((size, COUNT), np.int32), np.zeros((size, COUNT), np.float32)
    places = np.arange(total.nnz) - total.indptr[rows]
    synsets[rows, places], strength[rows, places] = total.indices[order], total.data[order]
    return synsets, strength


def _links(synsets: np.ndarray, mask: np.ndarray, slots: np.ndarray, known: Taxonomy) -> Matrix:
    parents = known.parents[synsets.ravel()]
    child = mx.row_of_cells(parents)
    slot = slots[child // COUNT, parents.indices]
    kept = (slot != NONE) & mask.ravel()[child]
    return mx.matrix(
        child[kept], (child // COUNT * COUNT + slot)[kept], (synsets.size, synsets.size)
    )
