"""What a corpus shows of a word without a tagger: its capitals, and the company it keeps."""

from collections.abc import Collection, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pipeline.text.corpus import Text

SAMPLE = 12_000_000  # tokens; shares have settled long before


class Usage:
    """Counts by spelling, which is a form in lower case. `spelling_of` has shape (types,)."""

    def __init__(self, text: Text, spellings: list[str], stop_words: Collection[str]) -> None:
        self.ids: Mapping[str, int] = {
            spelling: i for i, spelling in enumerate(dict.fromkeys(spellings))
        }
        self.spelling_of = np.array([self.ids[spelling] for spelling in spellings], np.int32)
        self._text = text
        self._types = np.asarray(text.tokens[:SAMPLE])
        self._tokens = self.spelling_of[self._types]
        self._content = ~self.among(stop_words)
        self._content[self.spelling_of[~text.is_word[text.lemma_of]]] = False
        self._closes = np.append(~self._content[self._tokens[1:]], True)[: len(self._tokens)]
        self.count = self._tally(slice(None))
        self.closing = self._tally(self._closes)  # uses that end a run of content words

    def among(self, spellings: Collection[str]) -> NDArray[np.bool_]:
        mask = np.zeros(len(self.ids), bool)
        mask[[self.ids[spelling] for spelling in spellings if spelling in self.ids]] = True
        return mask

    def after(self, cues: Collection[str], closing: bool = False) -> NDArray[np.int64]:
        """Each spelling's uses after one of `cues`; with `closing`, before no content word."""
        places = np.flatnonzero(self.among(cues)[self._tokens[:-1]]) + 1
        return self._tally(places[self._closes[places]] if closing else places)

    @cached_property
    def capitals(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each lemma's capitalised uses and all its uses, where no sentence begins."""
        text = self._text
        opens = np.array([not form[-1].isalnum() and form != "," for form in text.forms], bool)
        inside = np.append(False, ~opens[self._types[:-1]])[: len(self._types)]
        inside[text.starts[text.starts < len(inside)]] = False
        uses = np.bincount(self._types[inside], minlength=len(text.forms))
        capital = np.array([form[0].isupper() for form in text.forms], bool)
        upper, total = (
            np.bincount(text.lemma_of, n, len(text.lemmas)) for n in (uses * capital, uses)
        )
        return upper.astype(np.int64), total.astype(np.int64)

    @cached_property
    def capitals_mark_names(self) -> bool:
        """German capitalises every noun, and then a capital says nothing."""
        upper, total = self.capitals
        commonest = np.argsort(-total * self._text.is_word)[:1000]
        return bool(
            total[commonest[-1]] < 5 or np.mean(upper[commonest] > 0.9 * total[commonest]) < 0.3
        )

    def together(self, first: int, second: int) -> int:
        """How often one lemma directly follows another."""
        code = first * len(self._text.lemmas) + second
        return int(self._bigrams.searchsorted(code, "right") - self._bigrams.searchsorted(code))

    @cached_property
    def _bigrams(self) -> NDArray[np.int64]:
        places = np.flatnonzero(self._content[self._tokens] & ~self._closes)
        first, second = (
            self._text.lemma_of[self._types[places + i]].astype(np.int64) for i in (0, 1)
        )
        return np.sort(first * len(self._text.lemmas) + second)

    def _tally(self, places: slice | NDArray) -> NDArray[np.int64]:
        return np.bincount(self._tokens[places], minlength=len(self.ids))
