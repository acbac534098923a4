"""Several networks whose scores are averaged, calibrated on words that they did not learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from pipeline.attach import network, shipped, training
from pipeline.attach.folds import OUTPUTS, Example
from pipeline.attach.logistic import correction
from pipeline.attach.network import Batch, Pass
from pipeline.attach.sampling import REPEATS
from pipeline.attach.threads import in_parallel
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.vectors.cache import Arrays
from pipeline.vectors.neighbours import largest

NETWORKS = 2
# The words are split so many ways, and each network is validated on one split.
SPLITS = 6
# Every third candidate of so many of the first examples sets the features' scale.
SCALING_EXAMPLES, SCALING_STRIDE = 32, 3
# With a right answer among their candidates, for an output to be trusted.
FEWEST_WORDS = 25
# Of each word: the ones that people act on.
CALIBRATED_PLACES = 2
# For each of `_calibration_features` but the last: the pull towards zero, and the least weight at
# which the order of a word's places still stands.
CALIBRATION_PENALTIES = np.array([2, 10, 5, 5])
CALIBRATION_FLOORS = np.array([-np.inf, -0.8, 0, -np.inf])
BARE_PENALTY = 2
PADDING_LOGIT = -30


@dataclass(frozen=True)
class Model:
    scale: Arrays  # the features' names, and how each is standardised
    learned: np.ndarray  # (outputs,) whether there was enough to learn each from
    networks: Sequence[Arrays] = ()
    calibration: np.ndarray | None = None  # (outputs, calibration features)

    def score(self, batch: Batch) -> np.ndarray:
        """Calibrated logits: (words, candidates, outputs)."""
        logits = np.mean([_logits(weights, batch) for weights in self.networks], axis=0)
        if self.calibration is not None:
            features = _calibration_features(logits, batch.glossed)
            logits += np.einsum("wcof,of->wco", features, self.calibration)
        return np.where(batch.mask[:, :, None], logits, -np.inf)

    def as_arrays(self) -> Arrays:
        """Flat, as they are kept on disk."""
        arrays = self.scale | {"learned": self.learned}
        if self.calibration is not None:
            arrays["calibration"] = self.calibration
        for number, weights in enumerate(self.networks):
            arrays |= {f"{number}:{name}": array for name, array in weights.items()}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Model":
        networks: dict[str, Arrays] = {}
        for key, array in arrays.items():
            number, colon, name = key.partition(":")
            if colon:
                networks.setdefault(number, {})[name] = array
        scale = {name: arrays[name] for name in ("names", "mean", "scale")}
        return cls(scale, arrays["learned"], list(networks.values()), arrays.get("calibration"))


def validation_split(items: np.ndarray) -> np.ndarray:
    """The network that each item is kept from, or NETWORKS if they all learn from it."""
    return np.minimum(items % SPLITS, NETWORKS)


def learn(stream: Iterator[Example], seed: int, progress: Progress) -> Model:
    scale, examples = standardised(stream)
    learned = np.array([_answered(examples, o) >= FEWEST_WORDS for o in range(len(OUTPUTS))])
    if not learned.any():
        return Model(scale, learned)
    batches = [Batch(one.features, one.mask, one.links, one.glossed) for one in examples]
    items = np.concatenate([example.items for example in examples])
    repeats = min(REPEATS, len(items) // len(np.unique(items)))
    start = shipped.starting_weights(examples[0].names)

    def train(number: int) -> Arrays:
        steps = []
        for batch, example in zip(batches, examples, strict=True):
            weights = example.weights * (validation_split(example.items) != number)
            if weights.any():
                steps.append(training.Step(batch, example.answers, weights))
        return training.train(start, steps, seed * SPLITS + number, repeats)

    networks = list(in_parallel(train, range(NETWORKS), _("Learning to rank"), progress))
    validated = []
    for batch, example in zip(batches, examples, strict=True):
        for number, weights in enumerate(networks):
            if (own := validation_split(example.items) == number).any():
                logits = _logits(weights, batch)
                counted = example.weights * example.calibration_weights
                columns = logits, example.glossed, example.answers, counted
                validated.append([column[own] for column in columns])
    calibration = _calibrate(*map(np.concatenate, zip(*validated, strict=True)))
    return Model(scale, learned, networks, calibration)


def _answered(examples: list[Example], output: int) -> int:
    """How many different items have a right answer among their candidates."""
    items = [example.items[example.answers[:, :, output].any(axis=1)] for example in examples]
    return len(np.unique(np.concatenate(items)))


def standardised(stream: Iterator[Example]) -> tuple[Arrays, list[Example]]:
    """The first examples set the scale, so that the others can be made small as they come."""
    first = list(islice(stream, SCALING_EXAMPLES))
    sample = np.concatenate([one.features[one.mask][::SCALING_STRIDE].copy() for one in first])
    scale = network.standardiser(sample) | {"names": np.array(first[0].names)}

    def shrunk(example: Example) -> Example:
        return replace(example, features=network.standardised(example.features, scale))

    first = list(map(shrunk, first))
    return scale, first + list(map(shrunk, stream))


def _logits(weights: Arrays, batch: Batch) -> np.ndarray:
    return np.where(batch.mask[:, :, None], Pass(weights, batch).logits, PADDING_LOGIT)


def _calibration_features(logits: np.ndarray, glossed: np.ndarray) -> np.ndarray:
    """What a correction may depend on: (words, candidates, outputs, 5)."""
    constant, is_bare = np.float32(1), ~glossed[:, None, None]
    is_first = logits == logits.max(axis=1, keepdims=True)
    right_places_expected = network.sigmoid(logits).sum(axis=1, keepdims=True)
    columns = constant, logits, is_first, np.log(right_places_expected + 0.05), is_bare
    return np.stack(np.broadcast_arrays(*columns), axis=3)


def _calibrate(
    logits: np.ndarray, glossed: np.ndarray, answers: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Platt scaling of each word's best places, for each output.

    Words with no gloss are then corrected again. Those with one are not, or they would be made
    as sure as the wordnet's own glosses allow, which are more faithful than people's.
    """
    features, calibration = _calibration_features(logits, glossed), []
    for output in range(len(OUTPUTS)):
        slots, best_logits = largest(logits[:, :, output], CALIBRATED_PLACES)
        words = np.arange(len(slots)).repeat(slots.shape[1])
        cells = words, slots.ravel(), output
        general, is_bare = np.hsplit(features[cells], [-1])
        right, counted = answers[cells], weights[words]
        scaling = correction(general, best_logits.ravel(), right, CALIBRATION_PENALTIES, counted)
        scaling = np.maximum(scaling, CALIBRATION_FLOORS)
        scaled = best_logits.ravel() + general @ scaling
        shift = correction(is_bare, scaled, right, BARE_PENALTY, counted)
        calibration.append([*scaling, *shift])
    return np.array(calibration, np.float32)
