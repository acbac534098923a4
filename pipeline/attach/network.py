"""A small neural network that scores a word's candidates together.

Each candidate sees its own features and the word's best, then what its parents, its children and
its rivals made of theirs. So a likely synonym lifts its hypernym, and a weak candidate gains from
having no strong rival.
"""

from dataclasses import dataclass

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.vectors.cache import Arrays

HIDDEN = 48
QUANTISATION_STEP = np.float32(1 / 16)  # of a standard deviation


@dataclass
class Batch:
    features: np.ndarray  # (words, candidates, features) standardised
    mask: np.ndarray  # (words, candidates)
    links: Matrix  # (words x candidates) squared, from a candidate to its parents
    glossed: np.ndarray  # (words,) whether each came with a gloss

    def __post_init__(self) -> None:
        # Few candidates are parents, which saves most of the work.
        self.heads = np.unique(self.links.indices)
        self.up = mx.shares(links := self.links[:, self.heads])
        self.down = mx.shares(links.T.tocsr()).sqrt()
        self.best = self.features.max(axis=1) * QUANTISATION_STEP


def standardiser(sample: np.ndarray) -> Arrays:
    """From rows of features. A vote that is mostly zero is scaled by its size when it is not."""
    sample = sample if len(sample) else np.zeros((1, sample.shape[1]), np.float32)
    filled = (sample != 0).sum(axis=0)
    usual = np.sqrt((sample**2).sum(axis=0) / np.maximum(filled, 1)) * (filled < len(sample) / 2)
    spread = np.maximum(sample.std(axis=0), 0.3 * usual)
    scale = np.where(spread > 1e-4, 1 / np.maximum(spread, 1e-4), 0)
    return {"mean": sample.mean(axis=0), "scale": scale.astype(np.float32)}


def standardised(features: np.ndarray, by: Arrays) -> np.ndarray:
    """In whole steps of QUANTISATION_STEP, so that a figure takes one byte."""
    steps = features - by["mean"]
    steps *= by["scale"] / QUANTISATION_STEP
    return np.rint(steps.clip(-127, 127, out=steps), out=steps).astype(np.int8)


class Pass:
    """One batch through the network, with what `gradients` needs to go back."""

    def __init__(self, weights: Arrays, batch: Batch) -> None:
        self.weights, self.batch = weights, batch
        words, count, features = batch.features.shape
        self.shape, self.inputs = (
            (words, count, HIDDEN),
            batch.features.reshape(-1, features) * QUANTISATION_STEP,
        )
        self.first = self._activate(
            self.inputs @ weights["input"], batch.best @ weights["best"] + weights["bias"]
        )
        self.parents, self.children = self.first[batch.heads], batch.down @ self.first
        self.rivals = self._by_word(self.first) / count
        mixed = self.first @ weights["own"]
        mixed += batch.up @ (self.parents @ weights["up"])
        mixed[batch.heads] += self.children @ weights["down"]
        self.second = self._activate(
            mixed, self.rivals @ weights["rivals"] + weights["second bias"]
        )
        self.hidden = self.first + self.second
        self.logits = (self.hidden @ weights["output"] + weights["output bias"]).reshape(
            words, count, -1
        )

    def _activate(self, by_candidate: np.ndarray, by_word: np.ndarray) -> np.ndarray:
        by_candidate.reshape(self.shape)[:] += by_word[:, None]
        return np.maximum(by_candidate, 0, out=by_candidate)

    def _by_word(self, by_candidate: np.ndarray) -> np.ndarray:
        return np.ones(self.shape[1], np.float32) @ by_candidate.reshape(self.shape)

    def gradients(self, errors: np.ndarray) -> Arrays:
        """From the loss's gradient at the logits."""
        weights, batch, errors = self.weights, self.batch, errors.reshape(len(self.hidden), -1)
        first = errors @ weights["output"].T
        second = first * (self.second > 0)
        second_by_word = self._by_word(second)
        first += second @ weights["own"].T
        from_children, at_heads = batch.up.T @ second, second[batch.heads]
        first[batch.heads] += from_children @ weights["up"].T
        first += batch.down.T @ (at_heads @ weights["down"].T)
        first.reshape(self.shape)[:] += (second_by_word @ weights["rivals"].T / self.shape[1])[
            :, None
        ]
        first *= self.first > 0
        first_by_word = self._by_word(first)
        return {
            "own": self.first.T @ second,
            "up": self.parents.T @ from_children,
            "down": self.children.T @ at_heads,
            "output": self.hidden.T @ errors,
            "output bias": np.ones(len(errors), np.float32) @ errors,
            "rivals": self.rivals.T @ second_by_word,
            "second bias": second_by_word.sum(axis=0),
            "input": self.inputs.T @ first,
            "best": batch.best.T @ first_by_word,
            "bias": first_by_word.sum(axis=0),
        }


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def initial(features: int, outputs: int, random: np.random.Generator) -> Arrays:
    def noise(rows: int, columns: int, size: float) -> np.ndarray:
        return random.normal(0, size / np.sqrt(rows), (rows, columns)).astype(np.float32)

    return {name: noise(HIDDEN, HIDDEN, 0.4) for name in ("own", "up", "down", "rivals")} | {
        "input": noise(features, HIDDEN, 0.5),
        "best": noise(features, HIDDEN, 0.05),
        "output": noise(HIDDEN, outputs, 0.3),
        "bias": np.zeros(HIDDEN, np.float32),
        "second bias": np.zeros(HIDDEN, np.float32),
        "output bias": np.full(outputs, -4.5, np.float32),
    }
