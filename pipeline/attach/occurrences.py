"""Where the text uses words and phrases that have no row, because they are rare or have spaces."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pipeline.vectors.vocabulary import CHUNK, Vocabulary, chunks

KEPT = 30  # uses of each
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Uses(NamedTuple):
    """Each is (uses,), in the order of the words."""

    word: np.ndarray
    first: np.ndarray  # the positions of its tokens in the text
    last: np.ndarray

    def where(self, kept: np.ndarray | slice) -> "Uses":
        return Uses(self.word[kept], self.first[kept], self.last[kept])


class Occurrences:
    """What has been searched for is remembered, with its number of uses in `counts`."""

    def __init__(self, vocabulary: Vocabulary, base_form: Callable[[str], str]) -> None:
        self._vocabulary, self._base_form = vocabulary, base_form
        self._searched: set[str] = set()
        self._spans: dict[str, tuple[np.ndarray, int]] = {}
        self.counts: dict[str, int] = {}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {lemma: number for number, lemma in enumerate(self._vocabulary.text.lemmas)}

    def uses(self, lemmas: Sequence[str], rows: np.ndarray) -> Uses:
        """A sample for each of these normalised lemmas, whether or not it has a row."""
        word, first = self._vocabulary.uses_of(rows)
        rare = np.flatnonzero(rows == len(self._vocabulary)).tolist()
        self.search(lemmas[number] for number in rare)
        found = [(word, first, first)]
        for number in rare:
            if span := self._spans.get(lemmas[number]):
                starts, size = span
                found.append((np.full(len(starts), number), starts, starts + size - 1))
        word, first, last = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(word, kind="stable")
        return Uses(word[order], first[order], last[order])

    def search(self, lemmas: Iterable[str]) -> None:
        """The whole text is read once for all of them, so ask for many at a time."""
        new = set(lemmas) - self._searched
        by_size: dict[int, dict[str, list[int]]] = {}
        for lemma in new:
            words = [lemma] if lemma in self._numbers else map(self._base_form, lemma.split())
            numbers = [self._numbers.get(word, -1) for word in words]
            if numbers and -1 not in numbers:
                by_size.setdefault(len(numbers), {})[lemma] = numbers
        for size, wanted in by_size.items():
            runs = np.array(list(wanted.values()))
            keys, starts = self._find(runs)
            own = _keys(runs)
            bounds = zip(keys.searchsorted(own), keys.searchsorted(own, "right"), strict=True)
            for lemma, (low, high) in zip(wanted, bounds, strict=True):
                if count := int(high - low):
                    self._spans[lemma] = starts[low : high : -(-count // KEPT)].copy(), size
                    self.counts[lemma] = count
        self._searched |= new

    def _find(self, runs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sorted keys of the text's runs of lemmas that are among these, and their starts."""
        text, size = self._vocabulary.text, runs.shape[1]
        may_stand = np.zeros((size, len(text.lemmas)), bool)
        may_stand[np.arange(size), runs] = True
        may_stand, wanted = may_stand[:, text.lemma_of], _keys(runs)
        keys, starts = [np.zeros(0, np.uint64)], [np.zeros(0, int)]
        for part in chunks(len(text.tokens) - size + 1, CHUNK):
            at = part.start + np.flatnonzero(may_stand[0].take(text.tokens[part]))
            for offset in range(1, size):
                at = at[may_stand[offset].take(text.tokens[at + offset])]
            found = _keys(text.lemma_of[text.tokens[at[:, None] + np.arange(size)]])
            kept = np.isin(found, wanted)
            keys.append(found[kept])
            starts.append(at[kept])
        order = np.argsort(np.concatenate(keys), kind="stable")
        return np.concatenate(keys)[order], np.concatenate(starts)[order]


def _keys(runs: np.ndarray) -> np.ndarray:
    return runs.astype(np.uint64) @ MULTIPLIER ** np.arange(runs.shape[1], dtype=np.uint64)
