"""A compound or phrase as a head and its modifiers: a "rain gauge" is a gauge."""

from collections.abc import Container, Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.constituents import Constituents
from pipeline.languages import Language
from pipeline.vectors.relatives import ends

# A modifier's weight in the vector of a word that the text lacks, the head's being 1.
MODIFIER_WEIGHT = 0.7


def split_words(lemma: str) -> list[str]:
    return lemma.replace("-", " ").split()


def head_phrase(words: list[str], stop_words: frozenset[str]) -> list[str]:
    """The words before the first function word inside a phrase: "rate" in "rate of return"."""
    for position in range(1, len(words) - 1):
        if words[position] in stop_words:
            return words[:position]
    return words


def head_and_modifiers(
    lemma: str, language: Language, known: Container[str]
) -> tuple[str, list[str]]:
    """The modifier nearest to the head comes first. A single word is split into `known` ones."""
    words = split_words(lemma)
    if len(words) < 2:
        ending, beginning = ends(lemma, known)
        return ending, [beginning] if beginning else []
    core = head_phrase(words, language.stop_words)
    complement = words[len(core) + 1 :]
    head, *modifiers = core if language.head_first else core[::-1]
    return head, modifiers + complement


class Structure:
    """The parts of some normalised lemmas."""

    def __init__(
        self, lemmas: Sequence[str], language: Language, constituents: Constituents
    ) -> None:
        self._meanings, number = constituents.meanings, constituents.number
        split = [head_and_modifiers(lemma, language, constituents.numbers) for lemma in lemmas]
        self.heads = [head for head, _ in split]
        self.modifiers = [modifiers for _, modifiers in split]
        # These two are among the constituents. Of several modifiers, it is the nearest.
        self.head_numbers = np.array([number(head) for head in self.heads], np.int32)
        numbers = [[number(word) for word in own] for own in self.modifiers]
        self.modifier_numbers = np.array([own[0] if own else -1 for own in numbers], np.int32)
        self._modifiers = mx.shares(mx.from_lists(numbers, self._meanings.shape[0]), 0.1)

    @property
    def modifier_parts(self) -> mx.Matrix:
        """(words, rows + 1)"""
        return self._modifiers @ self._meanings

    def parts(self, rows: np.ndarray) -> mx.Matrix:
        """(words, rows + 1): a word's own row or, where it has none, those of its parts."""
        shape = len(rows), self._meanings.shape[1]
        used = rows < shape[1] - 1
        own = mx.matrix(np.arange(len(rows)), rows, shape, used)
        composed = self._meanings[self.head_numbers] + MODIFIER_WEIGHT * self.modifier_parts
        return mx.shares(own + mx.scale_rows(composed, ~used))
