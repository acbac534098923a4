"""The loss that a network is trained on, and the optimiser."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.attach.folds import HYPERNYM, HYPONYM, NEW_SYNSET, SYNONYM
from pipeline.attach.network import Batch, Pass
from pipeline.vectors.cache import Arrays

# The values here were chosen on folds of an English, a Norwegian and a Romanian wordnet.
POINTWISE_WEIGHTS = np.array([1, 0.6, 0.5, 0.4], np.float32)
# The last group is a card: joining a synset competes with making a new one.
LISTWISE_WEIGHTS = {(HYPERNYM,): 4.0, (SYNONYM,): 1.0, (HYPONYM,): 0.8, (SYNONYM, NEW_SYNSET): 2.0}
# A small wordnet gets more epochs, to come nearer to FEWEST_STEPS.
EPOCHS, MOST_EPOCHS, FEWEST_STEPS = 3, 12, 200
LEARNING_RATE, WARM_UP_STEPS, WEIGHT_DECAY = 0.004, 30, 0.1
# These weights see one example a word, not one a candidate, and so learn more slowly.
RATE_FACTORS = {"best": 0.3, "rivals": 0.3}
MOMENTUM, SQUARE_MOMENTUM = 0.9, 0.99
# For learning from a few hundred reviewed words without forgetting the wordnet.
TUNING_EPOCHS, TUNING_STEPS, TUNING_RATE = 4, 40, 0.002


class Step(NamedTuple):
    batch: Batch
    answers: np.ndarray  # (words, candidates, outputs)
    weights: np.ndarray  # (words,)


def loss_gradient(logits: np.ndarray, answers: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The gradient at the logits z of this loss for each word, whose answers y are 0 or 1:

        sum over outputs o and candidates c of  POINTWISE_WEIGHTS[o] (log(1 + exp z) - y z)
      - sum over groups g of  LISTWISE_WEIGHTS[g] log(sum of y exp z / sum of exp z)

    The first term is the log loss, which makes the scores probabilities. The second brings a right
    place to the front. Its sums run over the candidates and the group's outputs, and it is left
    out for a word with no right answer among them.
    """
    odds = np.exp(logits.clip(-30, 30)) * mask[:, :, None]
    gradient = (odds / (1 + odds) - answers) * POINTWISE_WEIGHTS
    for outputs, weight in LISTWISE_WEIGHTS.items():
        every = odds[:, :, outputs]
        right = every * answers[:, :, outputs]
        total = every.sum(axis=(1, 2), keepdims=True)
        total_right = right.sum(axis=(1, 2), keepdims=True)
        softmax, target = every / (total + 1e-20), right / (total_right + 1e-20)
        gradient[:, :, outputs] += weight * (softmax - target) * (total_right > 0)
    return gradient * mask[:, :, None]


def train(start: Arrays, steps: Sequence[Step], seed: int, repeats: int = 1) -> Arrays:
    """In a small wordnet each word `repeats` in several folds, and would be learned by heart."""
    epochs = max(round(EPOCHS / repeats**0.5), min(MOST_EPOCHS, FEWEST_STEPS // len(steps)))
    return adamw(start, steps, epochs, LEARNING_RATE, WEIGHT_DECAY, np.random.default_rng(seed))


def tune(weights: Arrays, steps: Sequence[Step], seed: int) -> Arrays:
    """A trained network, moved a little towards these examples."""
    epochs = max(TUNING_EPOCHS, TUNING_STEPS // len(steps))
    return adamw(weights, steps, epochs, TUNING_RATE, 0, np.random.default_rng(seed))


def adamw(
    start: Arrays,
    steps: Sequence[Step],
    epochs: int,
    peak_rate: float,
    decay: float,
    random: np.random.Generator,
) -> Arrays:
    """The rate rises over the warm-up, and falls to nothing by the end."""
    weights = {name: array.copy() for name, array in start.items()}
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    order = np.concatenate([random.permutation(len(steps)) for _ in range(epochs)])
    for done, number in enumerate(order, 1):
        step = steps[number]
        forward = Pass(weights, step.batch)
        errors = loss_gradient(forward.logits, step.answers, step.batch.mask)
        errors *= step.weights[:, None, None]
        rate = peak_rate * min(done / WARM_UP_STEPS, 1) * (1 - done / len(order))
        unbiased_rate = rate * (1 - SQUARE_MOMENTUM**done) ** 0.5
        for name, gradient in forward.gradients(errors).items():
            means[name] += (1 - MOMENTUM) * (gradient - means[name])
            squares[name] += (1 - SQUARE_MOMENTUM) * (gradient**2 - squares[name])
            if gradient.ndim > 1:  # biases do not decay
                weights[name] *= 1 - rate * decay
            direction = means[name] / (np.sqrt(squares[name]) + 1e-7)
            weights[name] -= unbiased_rate * RATE_FACTORS.get(name, 1) * direction
    return weights
