"""Where the text uses words and phrases that have no row, because they are rare or have spaces."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.vectors.vocabulary import CHUNK, Vocabulary, chunks

KEPT, ENOUGH = 30, 300  # uses of each: those that are kept, and that they are chosen from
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
        for size, wanted in self._runs(new).items():
            runs, run_of = np.unique(list(wanted.values()), axis=0, return_inverse=True)
            counts, found, starts = self._find(runs)
            bounds = np.searchsorted(found, np.arange(len(runs) + 1))
            for lemma, run in zip(wanted, run_of.ravel().tolist(), strict=True):
                if len(own := starts[bounds[run] : bounds[run + 1]]):
                    self._spans[lemma] = own[:: math.ceil(len(own) / KEPT)].copy(), size
                    self.counts[lemma] = int(counts[run])
        self._searched |= new

    def _runs(self, lemmas: set[str]) -> dict[int, dict[str, list[int]]]:
        """By their length: the numbers of the text's lemmas that would spell each of these."""
        if not lemmas:
            return {}
        base_forms = {lemma: list(map(self._base_form, lemma.split())) for lemma in lemmas}
        wanted = lemmas.union(*base_forms.values())
        known = enumerate(self._vocabulary.text.lemmas)
        numbers = {lemma: number for number, lemma in known if lemma in wanted}
        runs: dict[int, dict[str, list[int]]] = defaultdict(dict)
        for lemma in lemmas:
            words = [lemma] if lemma in numbers else base_forms[lemma]
            if words and all(word in numbers for word in words):
                runs[len(words)][lemma] = [numbers[word] for word in words]
        return runs

    def _find(self, runs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """How often each run occurs; and for some uses, in the runs' order, which and where."""
        text, size = self._vocabulary.text, runs.shape[1]
        may_stand = np.zeros((size, len(text.lemmas)), bool)
        may_stand[np.arange(size), runs] = True
        may_stand, keys = may_stand[:, text.lemma_of], _keys(runs)
        by_key, counts = np.argsort(keys), np.zeros(len(runs), int)
        found, starts = [np.zeros(0, int)], [np.zeros(0, int)]
        for part in chunks(len(text.tokens) - size + 1, CHUNK):
            at = part.start + np.flatnonzero(may_stand[0].take(text.tokens[part]))
            for offset in range(1, size):
                at = at[may_stand[offset].take(text.tokens[at + offset])]
            seen = _keys(text.lemma_of[text.tokens[at[:, None] + np.arange(size)]])
            run = by_key.take(np.searchsorted(keys, seen, sorter=by_key), mode="clip")
            run, at = run[keys[run] == seen], at[keys[run] == seen]
            is_wanted = counts[run] < ENOUGH
            found.append(run[is_wanted])
            starts.append(at[is_wanted])
            counts += np.bincount(run, minlength=len(runs))
        order = np.argsort(np.concatenate(found), kind="stable")
        return counts, np.concatenate(found)[order], np.concatenate(starts)[order]


def _keys(runs: np.ndarray) -> np.ndarray:
    return runs.astype(np.uint64) @ MULTIPLIER ** np.arange(runs.shape[1], dtype=np.uint64)
