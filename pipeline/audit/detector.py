"""Tell made mistakes from the wordnet's own rows. Those that pass for mistakes are the suspects."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

FOLDS = 3
FEWEST_EXAMPLES = 30  # of each class
TREES, LEAVES, RATE = 150, 16, 0.08
MOST_EXAMPLES = 60_000
# The shares of the made mistakes, most blatant first, by which the wordnet's own are counted.
BLATANT, PLAIN = 0.075, 0.15
BY_CHANCE = 2  # rows among them: so few would only be evidence for themselves


def can_learn(labels: np.ndarray) -> bool:
    return min(labels.sum(), (~labels).sum()) >= FEWEST_EXAMPLES


class Detector:
    """Boosted trees that learn `labels` from the `taught` rows.

    `subjects` numbers what each row is about. No model judges a subject that it has learned from,
    or it would learn that the wordnet's faults are right.
    """

    def __init__(
        self,
        features: np.ndarray,
        labels: np.ndarray,
        subjects: np.ndarray,
        taught: np.ndarray | bool = True,
        trees: int = TREES,
    ) -> None:
        self.models = {}
        for fold in range(FOLDS):
            rows = np.flatnonzero(taught & (subjects % FOLDS != fold))
            rows = np.random.default_rng(fold).permutation(rows)[:MOST_EXAMPLES]
            if len(np.unique(labels[rows])) == 2:
                self.models[fold] = HistGradientBoostingClassifier(
                    learning_rate=RATE,
                    max_iter=trees,
                    max_leaf_nodes=LEAVES,
                    max_features=0.3,
                    max_bins=63,
                    l2_regularization=5,
                    early_stopping=False,
                    random_state=fold,
                ).fit(features[rows], labels[rows])

    def logits(self, features: np.ndarray, subjects: np.ndarray) -> np.ndarray:
        found = np.zeros(len(subjects))
        for fold, model in self.models.items():
            if (rows := subjects % FOLDS == fold).any():
                found[rows] = model.decision_function(features[rows])
        return found


def held_out_logits(
    features: np.ndarray,
    labels: np.ndarray,
    subjects: np.ndarray,
    taught: np.ndarray | bool = True,
    trees: int = TREES,
) -> np.ndarray:
    """The log odds that each row's label is true."""
    return Detector(features, labels, subjects, taught, trees).logits(features, subjects)


def fault_scores(
    own: np.ndarray,
    mistakes: np.ndarray,
    own_count: int,
    mistake_count: int,
    least_rate: float,
    trust: float = 0,
) -> np.ndarray:
    """The log odds that each of the wordnet's rows is wrong, from log likelihood ratios.

    That depends on how many are. Among blatant mistakes and among plain ones, real faults are
    equally frequent, but false alarms thin out towards the top. What would be left of the wordnet's
    rows at the very top is its rate of faults, and `least_rate` is added for any that this misses.
    At least the share `trust` of the rows among plain mistakes are taken to be faults.
    The counts are of all rows, though some may have been screened out.
    """
    blatant_first = np.append(np.sort(mistakes)[::-1], -np.inf)
    rates = []
    for share in BLATANT, PLAIN:
        threshold = blatant_first[min(int(share * mistake_count), len(mistakes))]
        rates.append(max(0, (own >= threshold).sum() - BY_CHANCE) / own_count / share)
    slope = max(0, rates[1] - rates[0]) / (PLAIN - BLATANT)
    return scores_at(least_rate + max(trust * rates[1], rates[0] - slope * BLATANT), own)


def scores_at(rate: float, ratios: np.ndarray) -> np.ndarray:
    """Log odds from log likelihood ratios, where this share of the rows is wrong."""
    expected = rate * np.exp(ratios)
    # Its probability, 1 - exp(-expected), is nearly `expected` while that is small.
    return np.log(np.expm1(np.minimum(expected, 1))) + np.log(np.maximum(expected, 1))
