"""A compound or phrase as a head and its modifiers: a "rain gauge" is a gauge."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.resources import Resources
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


class Structure:
    """The parts of some normalised lemmas, whose own rows in the vocabulary are `rows`.

    Single words are split by the text's vocabulary, and never by the wordnet's, which would know
    the hidden words.
    """

    def __init__(self, lemmas: Sequence[str], rows: np.ndarray, resources: Resources) -> None:
        self._rows, self._resources = rows, resources
        self.heads: list[str] = []
        # The nearest to the head comes first.
        self.modifiers: list[list[str]] = []
        for lemma in lemmas:
            head, modifiers = self._split(lemma)
            self.heads.append(head)
            self.modifiers.append(modifiers)

    def _split(self, lemma: str) -> tuple[str, list[str]]:
        language, in_text = self._resources.language, self._resources.vocabulary.any_row
        words = split_words(lemma)
        if len(words) < 2:
            ending, beginning = ends(lemma, in_text)
            return ending, [beginning] if beginning else []
        core = head_phrase(words, language.stop_words)
        complement = words[len(core) + 1 :]
        head, *modifiers = core if language.head_first else core[::-1]
        return head, modifiers + complement

    def _row(self, word: str) -> int:
        """That of the word itself, of its base form, or of what it ends in."""
        vocabulary = self._resources.vocabulary
        rows = vocabulary.any_row
        if word and word not in rows:
            word = self._resources.base_form(word)
        if word and word not in rows:
            word = ends(word, rows)[0]
        return rows.get(word, len(vocabulary))

    @cached_property
    def head_rows(self) -> np.ndarray:
        return np.array([self._row(head) for head in self.heads], np.int32)

    @cached_property
    def modifier_rows(self) -> np.ndarray:
        """Of the modifier that is nearest to the head."""
        return np.array([self._row(own[0] if own else "") for own in self.modifiers], np.int32)

    @cached_property
    def head_parts(self) -> mx.Matrix:
        """(words, rows + 1)"""
        weight = self._resources.weight
        shape = len(self.heads), len(weight)
        return mx.matrix(np.arange(shape[0]), self.head_rows, shape, weight[self.head_rows])

    @cached_property
    def modifier_parts(self) -> mx.Matrix:
        """(words, rows + 1)"""
        weight = self._resources.weight
        rows = [[self._row(word) for word in own] for own in self.modifiers]
        return mx.shares(mx.scale_columns(mx.from_lists(rows, len(weight)), weight), 0.1)

    @cached_property
    def parts(self) -> mx.Matrix:
        """(words, rows + 1): a word's own row or, where it has none, those of its parts."""
        used = self._rows < len(self._resources.vocabulary)
        own = mx.matrix(np.arange(len(used)), self._rows, self.head_parts.shape, used)
        composed = self.head_parts + MODIFIER_WEIGHT * self.modifier_parts
        return mx.shares(own + mx.scale_rows(composed, ~used))
