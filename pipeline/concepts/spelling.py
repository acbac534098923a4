"""Words that are spelled alike, within a language or across two."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import regex

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.concepts.kept import kept_index

# Spellings that a loan word often changes: "photocopy" and "fotokopi" become one.
SAME_SOUND = {"ph": "f", "th": "t", "ch": "k", "qu": "kv", "x": "ks", "c": "k", "y": "i"}
SAME_SOUND |= {"z": "s", "w": "v", "j": "i"}
SOUNDS = regex.compile("|".join(SAME_SOUND))
ACCENTS = regex.compile(r"[\u0300-\u036f]")
DOUBLED = regex.compile(r"(.)\1+")
VOWELS = regex.compile("[aeiouæøœ]+")


def pieces(word: str) -> list[str]:
    """Runs of three letters, and of three consonants, which change less between languages."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFD", word.lower()))
    plain = DOUBLED.sub(r"\1", SOUNDS.sub(lambda found: SAME_SOUND[found[0]], plain))
    letters = f"<{plain}>"
    consonants = VOWELS.sub("", letters).upper()
    return [
        spelling[start : start + 3]
        for spelling in (letters, consonants)
        for start in range(len(spelling) - 2)
    ]


class SpellingIndex:
    def __init__(self, words: Sequence[str], folder: Path | None = None) -> None:
        """With a `folder`, the index is kept there."""
        self.index = kept_index(folder, "spelling", words, lambda: mx.Index(map(pieces, words)))
        self.lengths = np.sqrt(np.maximum(mx.row_sizes(self.index.has), 1), dtype=np.float32)

    def likeness(self, words: Sequence[str], least: float) -> Matrix:
        """(words, indexed words): the cosines of their pieces, where they reach `least`."""
        lists = [set(pieces(word)) for word in words]
        lengths = np.sqrt([max(len(own), 1) for own in lists], dtype=np.float32)
        shared = self.index.find(lists) @ self.index.owners
        cosines = shared.data / self.lengths[shared.indices]
        cosines /= np.repeat(lengths, mx.row_sizes(shared))
        return mx.with_values(shared, cosines * (cosines >= least))
