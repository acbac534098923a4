"""Logistic regression that corrects scores which are already nearly right."""

import numpy as np

from pipeline.attach.network import sigmoid


def correction(
    columns: np.ndarray,
    logits: np.ndarray,
    right: np.ndarray,
    penalty: np.ndarray | float,
    weights: np.ndarray | float = 1,
) -> np.ndarray:
    """The c for which `logits + columns @ c` best predicts `right`, held near zero by `penalty`."""
    prior = np.diag(np.broadcast_to(penalty, columns.shape[1]))
    found = np.zeros(columns.shape[1])
    for _ in range(25):
        chance = sigmoid(logits + columns @ found)
        slope = columns.T @ (weights * (right - chance)) - prior @ found
        step = np.linalg.solve(
            (columns.T * weights * chance * (1 - chance)) @ columns + prior, slope
        )
        found += step / max(1, np.abs(step).max())
    return found
