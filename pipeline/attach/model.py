"""Several networks whose scores are averaged, and calibrated on words that they did not learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from pipeline.attach import network
from pipeline.attach.folds import OUTPUTS, Example
from pipeline.attach.logistic import correction
from pipeline.attach.network import Batch, Pass
from pipeline.attach.threads import in_parallel
from pipeline.progress import Progress
from pipeline.vectors.cache import Arrays
from pipeline.vectors.neighbours import largest

NETWORKS = 2
SHARES = 6  # of the words; each network is kept from one
SCALING_EXAMPLES = 24
FEWEST_WORDS = 25  # with a right answer among their candidates, for an output to be trusted
CALIBRATED_PLACES = 2  # of each word: the ones that people act on


@dataclass
class Model:
    arrays: Arrays  # flat, as they are kept on disk

    @property
    def learned(self) -> np.ndarray:
        """For each output, whether there was enough to learn it from."""
        return self.arrays["learned"]

    def score(self, batch: Batch) -> np.ndarray:
        """Calibrated logits: (words, candidates, outputs)."""
        logits = np.mean(
            [_logits(self._network(number), batch) for number in range(NETWORKS)], axis=0
        )
        change = np.einsum("wcos,os->wco", _signs(logits), self.arrays["calibration"])
        return np.where(batch.mask[:, :, None], logits + change, -np.inf)

    def _network(self, number: int) -> Arrays:
        prefix = f"{number}:"
        return {
            name.removeprefix(prefix): array
            for name, array in self.arrays.items()
            if name.startswith(prefix)
        }


def validation_split(items: np.ndarray) -> np.ndarray:
    """The network that each item is kept from, or NETWORKS if they all learn from it."""
    return np.minimum(items % SHARES, NETWORKS)


def learn(stream: Iterator[Example], seed: int, progress: Progress) -> Model:
    """Each network leaves out another share of the words."""
    arrays, examples = _standardised(stream)
    taught = [
        {w for e in examples for w in e.words[e.answers[:, :, o].any(axis=1)]}
        for o in range(len(OUTPUTS))
    ]
    arrays["learned"] = np.array([len(words) >= FEWEST_WORDS for words in taught])
    if not arrays["learned"].any():
        return Model(arrays)
    batches = [(Batch(e.features, e.mask, e.links), e) for e in examples]

    def train(number: int) -> tuple[Arrays, list[tuple[np.ndarray, np.ndarray]]]:
        """The weights, and the logits and answers of the words that were kept from them."""
        seen = [(batch, e.answers, validation_split(e.words) != number) for batch, e in batches]
        weights = network.train([one for one in seen if one[2].any()], seed * SHARES + number)
        return weights, [
            (_logits(weights, batch)[~taught], answers[~taught])
            for batch, answers, taught in seen
            if not taught.all()
        ]

    networks, unseen = zip(
        *in_parallel(train, range(NETWORKS), "Learning to rank", progress), strict=True
    )
    logits, answers = (np.concatenate(part) for part in zip(*chain(*unseen), strict=True))
    arrays["calibration"] = _calibrate(logits, answers)
    return Model(
        arrays
        | {f"{n}:{name}": array for n, one in enumerate(networks) for name, array in one.items()}
    )


def _standardised(stream: Iterator[Example]) -> tuple[Arrays, list[Example]]:
    """The first examples set the scale, so that the others can be made small as they come."""
    first = list(islice(stream, SCALING_EXAMPLES))
    scale = network.standardiser(
        np.concatenate([example.features[example.mask] for example in first])
    )
    return scale, [
        replace(one, features=network.standardised(one.features, scale))
        for one in chain(first, stream)
    ]


def _logits(weights: Arrays, batch: Batch) -> np.ndarray:
    return np.where(batch.mask[:, :, None], Pass(weights, batch).logits, -30)


def _signs(logits: np.ndarray) -> np.ndarray:
    """What a correction may depend on: (words, candidates, outputs, signs).

    A constant, the logit, whether the place is first, and how many right places the networks expect the word to have.
    """
    first = logits == logits.max(axis=1, keepdims=True)
    expected = np.log(network.sigmoid(logits).sum(axis=1, keepdims=True) + 0.05)
    return np.stack(np.broadcast_arrays(np.float32(1), logits, first, expected), axis=3)


def _calibrate(logits: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Each output's weights for the signs: (outputs, signs)."""
    signs, found = _signs(logits), []
    for output in range(len(OUTPUTS)):
        places, best = largest(logits[:, :, output], CALIBRATED_PLACES)
        at = np.arange(len(places)).repeat(places.shape[1]), places.ravel(), output
        found.append(correction(signs[at], best.ravel(), answers[at], np.array([2, 10, 5, 5])))
    return np.maximum(found, [-np.inf, -0.8, 0, -np.inf])  # the order of a word's places must stand
