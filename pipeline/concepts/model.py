"""Small networks that score a word's candidates. A project's start from the shipped ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit, logsumexp, softmax

from pipeline.attach.logistic import correction
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.vectors import cache
from pipeline.vectors.cache import Arrays
from pipeline.vectors.neighbours import largest
from pipeline.vectors.vocabulary import chunks

SHIPPED = Path(__file__).with_name("shipped.npz")  # benchmarks/translation.py makes it
NETWORKS = 4  # each is kept from one share of the words, on which it is then calibrated
LAYERS = ("hidden", "hidden_bias", "output", "direct", "bias")
ABSENT = -30.0  # the logit of an empty slot
WORDS_SCORED = 1000  # at a time
# Chosen on folds of a Norwegian and a Swedish wordnet.
HIDDEN_UNITS, EPOCHS, WORDS_A_STEP = 64, 6, 32
FIRST_RATE, TUNING_RATE, DECAY = 4e-3, 2e-3, 0.5
WARM_UP_STEPS, MOMENTUM, MEMORY = 20, 0.9, 0.99
LEAST_SPREAD = 0.05  # of a feature, so that a rare one is not blown up
CALIBRATED_PLACES = 3  # of each word: the ones that people act on
CALIBRATION_PENALTY = 5.0  # about 30 words' worth of trust in the calibration so far
LEAST_SLOPE = 0.2  # of the calibrated logit, so that the order of a word's concepts stands


@dataclass
class Examples:
    features: np.ndarray  # (words, candidates, features)
    mask: np.ndarray  # (words, candidates), the candidates whose answer is known
    answers: np.ndarray  # (words, candidates)
    folds: np.ndarray  # (words,) the network that each is kept from

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


@dataclass
class Model:
    arrays: Arrays  # as they are kept on disk; each layer has a row for each network

    @classmethod
    def shipped(cls) -> "Model":
        return cls(cache.load(SHIPPED))

    @classmethod
    def untrained(cls, examples: Examples, names: list[str], seed: int) -> "Model":
        random, size = np.random.default_rng(seed), len(names)
        features = examples.features[::10][examples.mask[::10]].astype(np.float32)
        arrays = {
            "mean": features.mean(axis=0),
            "spread": features.std(axis=0) + LEAST_SPREAD,
            "hidden": random.normal(0, 0.5 / size**0.5, (NETWORKS, size, HIDDEN_UNITS)),
            "hidden_bias": np.zeros((NETWORKS, HIDDEN_UNITS)),
            "output": random.normal(0, 0.5 / HIDDEN_UNITS**0.5, (NETWORKS, HIDDEN_UNITS)),
            "direct": np.zeros((NETWORKS, size)),
            "bias": np.full((NETWORKS, 1), -np.log(examples.mask.shape[1])),
            "calibration": np.zeros(4),
        }
        # Training would leave random weights on a feature that never varies in it.
        arrays["hidden"][:, np.ptp(features, axis=0) == 0] = 0
        floats = {name: array.astype(np.float32) for name, array in arrays.items()}
        return cls(floats | {"names": np.array(names)})

    def probabilities(self, features: np.ndarray, mask: np.ndarray) -> np.ndarray:
        """(words, candidates)"""
        return expit(self._corrected(self.logits(features, mask))) * mask

    def logits(self, features: np.ndarray, mask: np.ndarray) -> np.ndarray:
        """(words, candidates): the networks' mean, before calibration."""
        total = np.zeros(mask.shape, np.float32)
        for part in chunks(len(mask), WORDS_SCORED):
            inputs = self._standardised(features[part])
            for number in range(NETWORKS):
                total[part] += _forward(self._network(number), inputs, mask[part])[1]
        return total / NETWORKS

    def trained(self, examples: Examples, rate: float, seed: int, progress: Progress) -> "Model":
        """Trained further. Weights decay towards the present ones, so few examples do little."""
        networks, unseen = [], np.zeros(examples.mask.shape, np.float32)
        for number in range(NETWORKS):
            progress(_("Learning from the linked words"), number, NETWORKS)
            networks.append(self._trained_network(number, examples, rate, seed))
            kept = np.flatnonzero(examples.folds == number)
            for part in chunks(len(kept), WORDS_SCORED):
                inputs = self._standardised(examples.features[kept[part]])
                unseen[kept[part]] = _forward(networks[-1], inputs, examples.mask[kept[part]])[1]
        layers = {name: np.stack([network[name] for network in networks]) for name in LAYERS}
        return Model(self.arrays | layers).calibrated(unseen, examples)

    def calibrated(self, logits: np.ndarray, examples: Examples) -> "Model":
        """`logits` are from networks that did not see the examples. A few move it a little."""
        chosen = _best(logits, CALIBRATED_PLACES) & examples.mask
        inputs, so_far = _calibration_inputs(logits)[chosen], self._corrected(logits)[chosen]
        found = correction(inputs, so_far, examples.answers[chosen], CALIBRATION_PENALTY)
        found += self.arrays["calibration"]
        found[1] = max(found[1], LEAST_SLOPE - 1)
        return Model(self.arrays | {"calibration": found})

    def cautious(self, languages: Sequence[tuple[np.ndarray, Examples]]) -> "Model":
        """Calibrated for a language that it has not seen, as if that were as hard as the hardest.

        Each language's examples come with the logits of a model that was trained on the others.
        """
        all_logits, all_examples = zip(*languages, strict=True)
        pooled = self.calibrated(np.concatenate(all_logits), Examples.joined(all_examples))
        shifts = []
        for logits, examples in languages:
            first = _best(logits, 1) & examples.mask
            so_far, right = pooled._corrected(logits)[first], examples.answers[first]
            shifts.append(correction(np.ones((len(right), 1)), so_far, right, 1.0)[0])
        calibration = pooled.arrays["calibration"].copy()
        calibration[0] += min(shifts)
        return Model(self.arrays | {"calibration": calibration})

    def _corrected(self, logits: np.ndarray) -> np.ndarray:
        return logits + _calibration_inputs(logits) @ self.arrays["calibration"]

    def _network(self, number: int) -> Arrays:
        return {name: self.arrays[name][number] for name in LAYERS}

    def _standardised(self, features: np.ndarray) -> np.ndarray:
        return (features.astype(np.float32) - self.arrays["mean"]) / self.arrays["spread"]

    def _trained_network(self, number: int, examples: Examples, rate: float, seed: int) -> Arrays:
        """By Adam, with a rate that falls to nothing."""
        random = np.random.default_rng([seed, number])
        words = np.flatnonzero(examples.folds != number)
        order = np.concatenate([random.permutation(words) for _ in range(EPOCHS)])
        steps = list(chunks(len(order), WORDS_A_STEP))
        start = self._network(number)
        weights = {name: array.copy() for name, array in start.items()}
        means = {name: np.zeros_like(array) for name, array in start.items()}
        squares = {name: np.zeros_like(array) for name, array in start.items()}
        for step, part in enumerate(steps, 1):
            batch = order[part]
            inputs = self._standardised(examples.features[batch])
            gradients = _gradients(weights, inputs, examples.mask[batch], examples.answers[batch])
            size = rate * min(1, step / WARM_UP_STEPS) * (1 - step / len(steps))
            for name, gradient in gradients.items():
                means[name] += (1 - MOMENTUM) * (gradient - means[name])
                squares[name] += (1 - MEMORY) * (gradient**2 - squares[name])
                direction = means[name] / (np.sqrt(squares[name] / (1 - MEMORY**step)) + 1e-7)
                weights[name] -= size * (direction + DECAY * (weights[name] - start[name]))
        return weights


def _forward(weights: Arrays, inputs: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, ...]:
    """The hidden layer (words * candidates, units), and the logits (words, candidates)."""
    rows = inputs.reshape(-1, inputs.shape[2])
    hidden = np.maximum(rows @ weights["hidden"] + weights["hidden_bias"], 0)
    logits = hidden @ weights["output"] + rows @ weights["direct"] + weights["bias"]
    return hidden, np.where(mask, logits.reshape(mask.shape), ABSENT)


def _gradients(weights: Arrays, inputs: np.ndarray, mask: np.ndarray, right: np.ndarray) -> Arrays:
    """Of the mean over words of two losses.

    One is the sum of each candidate's cross-entropy. The other, for a word with a right candidate,
    is minus the log of the right ones' share of the softmax.
    """
    hidden, logits = _forward(weights, inputs, mask)
    shares = softmax(logits, axis=1)
    among_right = softmax(np.where(right, logits, 3 * ABSENT), axis=1)
    errors = expit(logits) - right + (shares - among_right) * right.any(axis=1, keepdims=True)
    errors = (errors * mask / len(mask)).ravel().astype(np.float32)
    hidden_errors = (hidden > 0) * errors[:, None] * weights["output"]
    rows = inputs.reshape(len(errors), -1)
    return {
        "hidden": rows.T @ hidden_errors,
        "hidden_bias": hidden_errors.sum(axis=0),
        "output": errors @ hidden,
        "direct": errors @ rows,
        "bias": errors.sum(keepdims=True),
    }


def _best(logits: np.ndarray, count: int) -> np.ndarray:
    """(words, candidates): true for each word's first `count`."""
    chosen = np.zeros(logits.shape, bool)
    np.put_along_axis(chosen, largest(logits, count)[0], True, axis=1)
    return chosen


def _calibration_inputs(logits: np.ndarray) -> np.ndarray:
    """A constant, the logit, the word's best logit, and the log of all its odds."""
    best, all_odds = logits.max(axis=1, keepdims=True), logsumexp(logits, axis=1, keepdims=True)
    return np.stack(np.broadcast_arrays(1, logits, best, all_odds), axis=2)
