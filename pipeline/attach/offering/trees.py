"""Boosted trees that tell which of a text's words or phrases look like the wordnet's own.

What a wordnet lacks is mostly junk, so it serves as the counter-examples. The real entries among it
then stand out as looking like the ones that it has (Elkan and Noto 2008).
"""

import numpy as np
from threadpoolctl import threadpool_limits

# Of each class, for anything to be learned.
FEWEST_EXAMPLES = 40
# Something that a reviewer has called junk counts as so many that the wordnet merely lacks.
JUNK_WEIGHT = 5
# Nothing less likely than this is offered.
LEAST_PROBABILITY = 0.05


def like_known(features: np.ndarray, known: np.ndarray, junk: np.ndarray, seed: int) -> np.ndarray:
    """From 0 to 1 for each row, by trees that did not see it."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    halves, chances = np.zeros(len(known), int), np.zeros(len(known))
    for label in (False, True):
        halves[known == label] = np.arange((known == label).sum()) % 2
    weights = np.where(junk, JUNK_WEIGHT, 1)
    for half in (0, 1):
        trees = HistGradientBoostingClassifier(
            learning_rate=0.15,
            max_iter=50,
            max_leaf_nodes=16,
            l2_regularization=5,
            max_bins=63,
            early_stopping=False,
            random_state=seed,
        )
        seen = halves != half
        with threadpool_limits(1):  # again, since the import has only now loaded OpenMP
            trees.fit(features[seen], known[seen], weights[seen])
            chances[~seen] = trees.predict_proba(features[~seen])[:, 1]
    # A small wordnet has few of the real entries, so chances are measured against a typical one's.
    typical = np.quantile(chances[known], 0.6)
    return np.tanh(1.5 * chances / max(typical, 1e-9))


def commonest(groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each group's commonest value, and its count. Groups are numbered from 0, with no gaps."""
    keys, counts = np.unique(groups.astype(np.int64) << 32 | values, return_counts=True)
    order = np.lexsort((-counts, keys >> 32))
    best = order[np.unique(keys[order] >> 32, return_index=True)[1]]
    return keys[best] & 0xFFFFFFFF, counts[best]
