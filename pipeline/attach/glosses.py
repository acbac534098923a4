"""Glosses as arrays of words."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import regex

TOKEN = regex.compile(r"[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*|[,;:()]")
ASCII_TOKEN = re.compile(r"[A-Za-z]+(?:['-][A-Za-z]+)*|[,;:()]")  # the same, and several times as quick
ASIDE = re.compile(r"^\s*\([^()]*\)")  # "(music) a loud chord"
LONGEST = 60  # tokens


class Glosses:
    """Every token of some glosses. `base_forms` gives the lemma of a normalised form."""

    def __init__(self, glosses: Sequence[str], base_forms: dict[str, str], normalise: Callable[[str], str]) -> None:
        split = [(ASCII_TOKEN if g.isascii() else TOKEN).findall(ASIDE.sub("", g))[:LONGEST] for g in glosses]
        tokens = [token for gloss in split for token in gloss]
        self.numbers: dict[str, int] = {}
        number_of = {}
        for token in dict.fromkeys(tokens):
            form = normalise(token)
            number_of[token] = self.numbers.setdefault(base_forms.get(form, form), len(self.numbers))
        self.words = list(self.numbers)
        self.sizes = np.array([len(gloss) for gloss in split], int)  # (glosses,)
        self.word = np.array([number_of[token] for token in tokens], np.int32)  # (tokens,) like the two below
        self.gloss = np.repeat(np.arange(len(split), dtype=np.int32), self.sizes)
        self.position = np.arange(len(tokens)) - self.starts

    @property
    def starts(self) -> np.ndarray:
        """For each token, where its gloss begins."""
        return np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)

    def beside(self, values: np.ndarray, offset: int) -> np.ndarray:
        """For each token, the value of the one `offset` away in its gloss, or 0 where there is none."""
        there = self.position + offset
        return np.where((there >= 0) & (there < self.sizes[self.gloss]), np.roll(values, -offset), 0)
