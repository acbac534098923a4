"""The part of speech of a word that comes without one."""

from collections.abc import Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.concepts.pivot import PARTS_OF_SPEECH
from pipeline.concepts.words import KnownWords

LONGEST_ENDING = 4
SMOOTHING = 3  # words' worth of trust in what the shorter ending says
UNTRANSLATED_CLASS = 0.03  # the share of a class that none of a word's translations has


class WordClasses:
    """Goes by a word's translations, and by the known words that end as it does."""

    def __init__(self, known: KnownWords) -> None:
        self.known = known
        pivot = known.pivot
        self.uses = (pivot.senses + pivot.counts.sqrt()) @ pivot.in_pos
        stated = known.pos[:, None] == list(PARTS_OF_SPEECH)
        guessed = self._of_translations(known.translations)
        self.classes = np.where(stated.any(axis=1, keepdims=True), stated, guessed)
        self.endings = [
            mx.Index([_ending(lemma, size)] for lemma in known.lemmas)
            for size in range(LONGEST_ENDING + 1)
        ]

    def chances(self, words: Sequence[Word]) -> np.ndarray:
        """(words, 4), in the order of PARTS_OF_SPEECH."""
        known = self.known
        lemmas = [known.normalise(word.lemma) for word in words]
        own = known.itself(words) @ self.classes
        chances = np.full(own.shape, 1 / len(PARTS_OF_SPEECH))
        for size, index in enumerate(self.endings):
            endings = index.find([_ending(lemma, size)] for lemma in lemmas)
            others = np.maximum(endings @ (index.owners @ self.classes) - own, 0)
            total = others.sum(axis=1, keepdims=True)
            chances = (others + SMOOTHING * chances) / (total + SMOOTHING)
        translations = known.translate([known.senses_of(word) for word in words])
        chances *= self._of_translations(translations) + UNTRANSLATED_CLASS
        return chances / chances.sum(axis=1, keepdims=True)

    def _of_translations(self, translations: mx.Matrix) -> np.ndarray:
        return (mx.shares(translations) @ mx.shares(self.uses)).toarray()


def _ending(lemma: str, size: int) -> str:
    return lemma[-size:] if size else ""
