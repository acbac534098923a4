"""The words of a text that are used often enough to have vectors."""

from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256

import numpy as np

from pipeline.text.corpus import Text

CHUNK = 1_000_000  # tokens handled at once
MOST_WORDS = 200_000  # each takes about 3 kB during a run
TAGS = ("", "n", "v", "a", "r", "p", "x")
USES = 500  # of one word: more would cost time and tell little
FEWER_USES = 250  # for patterns and contexts, which cost more
MOSTLY = 0.9  # of the tokens, for a text to count as tagged
NAME_SHARE = 0.5  # of a word's uses inside sentences: with more capitals, it is a name


def chunks(size: int, step: int) -> Iterator[slice]:
    return (slice(start, min(start + step, size)) for start in range(0, size, step))


class Vocabulary:
    """Rows are numbered from the commonest word down, and row `len(vocabulary)` is all the rest.

    In tagged text a row is a lemma with one part of speech.
    """

    def __init__(self, text: Text, min_frequency: int) -> None:
        self.text = text
        self.type_counts = np.zeros(len(text.forms), np.int64)
        for part in chunks(len(text.tokens), CHUNK * 8):
            self.type_counts += np.bincount(text.tokens[part], minlength=len(text.forms))
        tag_of = sum((text.tags == tag) * number for number, tag in enumerate(TAGS))
        # A few tagged sentences among much plain text would only split each word's uses in two.
        self.tagged = bool(self.type_counts[text.tags != ""].sum() > MOSTLY * len(text.tokens))
        # Not the text's own, which changes when an accepted word gives a few forms another lemma.
        self.fingerprint = (
            sha256(self.type_counts.tobytes() + text.tokens[:CHUNK].tobytes()).hexdigest(),
            min_frequency,
        )
        key_of = text.lemma_of.astype(np.int64) * len(TAGS) + tag_of * self.tagged
        keys, unit_of = np.unique(key_of, return_inverse=True)
        counts = np.bincount(unit_of, self.type_counts, len(keys)).astype(np.int64)
        kept = np.argsort(-counts, kind="stable")[
            : min(MOST_WORDS, int((counts >= min_frequency).sum()))
        ]
        row_of_unit = np.full(len(keys), len(kept), np.int32)
        row_of_unit[kept] = np.arange(len(kept))
        self.row_of_type = row_of_unit[unit_of]
        self.counts = counts[kept]
        self.is_word = text.is_word[keys[kept] // len(TAGS)]
        self.lemmas = [text.lemmas[lemma] for lemma in (keys[kept] // len(TAGS)).tolist()]
        self.tags = [TAGS[tag] for tag in (keys[kept] % len(TAGS)).tolist()]
        self._rows = {key: row for row, key in enumerate(zip(self.lemmas, self.tags, strict=True))}

    def __len__(self) -> int:
        return len(self.lemmas)

    def row(self, lemma: str, pos: str) -> int:
        """The row of a normalised lemma."""
        return self._rows.get((lemma, pos if self.tagged else ""), len(self.lemmas))

    def rows(self, lemmas: list[str], pos: str) -> np.ndarray:
        return np.array([self.row(lemma, pos) for lemma in lemmas], np.int32)

    @cached_property
    def any_row(self) -> dict[str, int]:
        """Each lemma's commonest row, whatever its part of speech."""
        return dict(reversed([(lemma, row) for row, lemma in enumerate(self.lemmas)]))

    def any_rows(self, lemmas: list[str]) -> np.ndarray:
        return np.array([self.any_row.get(lemma, len(self)) for lemma in lemmas], np.int32)

    def by_row(self, by_type: np.ndarray) -> np.ndarray:
        """Sums (rows,) of a value that each type has."""
        return np.bincount(self.row_of_type, by_type, len(self) + 1)[:-1]

    @cached_property
    def capitals(self) -> np.ndarray:
        """(rows,): the share of uses with a capital, not counting the first word of a sentence."""
        text, inside = self.text, self.type_counts.copy()
        for part in chunks(len(text.starts) - 1, CHUNK):
            firsts = text.tokens.take(text.starts[part], mode="clip")
            inside -= np.bincount(firsts, minlength=len(inside))
        capital = np.array([form[:1].isupper() for form in text.forms])
        return (self.by_row(inside * capital) + 0.25) / (self.by_row(inside) + 1)

    @cached_property
    def is_name(self) -> np.ndarray:
        """(rows + 1,): whether the text mostly gives it a capital."""
        return np.append(self.capitals > NAME_SHARE, False)

    @cached_property
    def keys(self) -> list[str]:
        """A name for each row, as in a vectors file."""
        return [
            f"{lemma}_{tag}" if tag else lemma
            for lemma, tag in zip(self.lemmas, self.tags, strict=True)
        ]

    def at(self, positions: np.ndarray) -> np.ndarray:
        """The rows of the tokens at these positions, which may lie a little outside the text."""
        return self.row_of_type[self.text.tokens.take(positions, mode="wrap")]

    @cached_property
    def uses(self) -> tuple[np.ndarray, np.ndarray]:
        """Rows, ascending, and the positions of a sample of their uses."""
        chance = np.append(USES / self.counts, 0).astype(np.float32)[self.row_of_type]
        random = np.random.default_rng(0)
        sampled = []
        for part in chunks(len(self.text.tokens), CHUNK):
            types = self.text.tokens[part]
            kept = np.flatnonzero(random.random(len(types)) < chance[types])
            sampled.append(self.row_of_type[types[kept]].astype(np.int64) << 32 | part.start + kept)
        packed = np.concatenate(sampled)  # to be sorted in place
        del sampled
        packed.sort()
        return (packed >> 32).astype(np.int32), packed.astype(np.int32)

    def uses_of(self, rows: np.ndarray, most: int = FEWER_USES) -> tuple[np.ndarray, np.ndarray]:
        """For a smaller sample of these rows' uses: the index into `rows`, and the position."""
        used, positions = self.uses
        rows = rows.astype(used.dtype)  # or all of `used` would be converted
        firsts = np.searchsorted(used, rows)
        sizes = np.searchsorted(used, rows, side="right") - firsts
        taken = np.minimum(sizes, most)
        word = np.repeat(np.arange(len(rows)), taken)
        nth = np.arange(len(word)) - (np.cumsum(taken) - taken)[word]
        return word, positions[firsts[word] + nth * sizes[word] // taken[word]]

    @cached_property
    def commonest_type(self) -> np.ndarray:
        """(rows,)"""
        types = np.zeros(len(self) + 1, int)
        rarest_first = np.argsort(self.type_counts, kind="stable")
        types[self.row_of_type[rarest_first]] = rarest_first
        return types[:-1]
