"""Glosses as arrays of words."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
import regex

TOKEN = regex.compile(r"[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*|[,;:()]")
# The same, and several times as quick.
ASCII_TOKEN = re.compile(r"[A-Za-z]+(?:['-][A-Za-z]+)*|[,;:()]")
ASIDE = re.compile(r"^\s*\([^()]*\)")  # "(music) a loud chord"
LONGEST = 60  # tokens


class Glosses:
    """Every token of some glosses. `base_form` gives the lemma of a token."""

    def __init__(self, glosses: Sequence[str], base_form: Callable[[str], str]) -> None:
        split = [
            (ASCII_TOKEN if g.isascii() else TOKEN).findall(ASIDE.sub("", g))[:LONGEST]
            for g in glosses
        ]
        tokens = list(chain.from_iterable(split))
        self.numbers: dict[str, int] = {}
        number_of = {
            t: self.numbers.setdefault(base_form(t), len(self.numbers))
            for t in dict.fromkeys(tokens)
        }
        self.words = list(self.numbers)
        self.sizes = np.array([len(gloss) for gloss in split], np.int32)  # (glosses,)
        # (tokens,) like the two below
        self.word = np.fromiter(map(number_of.get, tokens), np.int32)
        self.gloss = np.repeat(np.arange(len(split), dtype=np.int32), self.sizes)
        self.position = np.arange(len(tokens), dtype=np.int32) - self.starts

    @cached_property
    def starts(self) -> np.ndarray:
        """For each token, where its gloss begins."""
        return np.repeat(np.cumsum(self.sizes, dtype=np.int32) - self.sizes, self.sizes)

    def beside(self, values: np.ndarray, offset: int) -> np.ndarray:
        """For each token, the value of the one `offset` away in its gloss, or else 0."""
        there = self.position + offset
        return np.where(
            (there >= 0) & (there < self.sizes[self.gloss]), np.roll(values, -offset), 0
        )
