"""An encoder puts the language's words and the pivot's in one space."""

from collections.abc import Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.words import KnownWords
from pipeline.encoder.vectors import Encoder
from pipeline.progress import Progress
from pipeline.vectors.neighbours import centred, largest, nearest, unit

NEAREST_LEMMAS, NEAREST_WORDS = 30, 10
FALL = 12  # a lemma's vote falls by e for each 1/12 that its cosine is below the best
SHARPNESS = 4  # a known word's vote is its cosine to this power
# The test of whether an encoder knows the language; docs/concepts.md has its results.
TEST_WORDS, FEWEST_TEST_WORDS, PASS_MARK = 200, 20, 0.4


def skill(encoder: Encoder, known: KnownWords) -> float | None:
    """The share of a sample of known words that it matches with their translations."""
    best = mx.best_columns(known.equivalents)
    word_of_lemma = {lemma: row for row, lemma in enumerate(best.tolist()) if lemma >= 0}
    # A word that is spelled as its translation would be matched by any encoder.
    pairs = [(known.words[row].lemma, known.pivot.lemmas[n]) for n, row in word_of_lemma.items()]
    pairs = [(word, lemma) for word, lemma in pairs if word.lower() != lemma.lower()]
    if len(pairs) < FEWEST_TEST_WORDS:
        return None
    sample = pairs[:: max(1, len(pairs) // TEST_WORDS)][:TEST_WORDS]
    words, lemmas = (centred(encoder.encode(side)) for side in zip(*sample, strict=True))
    matched = (words @ lemmas.T).argmax(axis=1) == np.arange(len(sample))
    return float(matched.mean())


class Encoded:
    """The vectors of the pivot's plain lemmas and of the wordnet's linked words."""

    def __init__(self, encoder: Encoder, known: KnownWords, progress: Progress) -> None:
        self.encoder, self.known, self.progress = encoder, known, progress
        pivot, plain = known.pivot, known.pivot.plain_lemmas
        self.lemmas = encoder.encode(pivot.written(plain), progress)
        self.mean = self.lemmas.mean(axis=0)
        self.lemmas = unit(self.lemmas - self.mean)
        self.linked = np.flatnonzero(known.is_linked)
        self.words = self.of([known.words[row].lemma for row in self.linked])

        # Each (concepts, plain lemmas). A term of a description stands for its commonest lemma.
        self.members = pivot.members[:, plain]
        self.hypernyms = pivot.parents @ self.members
        terms = mx.scale_rows(pivot.lemma_terms, mx.row_sizes(pivot.lemma_terms) == 1)
        by_use = mx.scale_rows(terms, 1 + pivot.counts.sum(axis=1))[plain].T.tocsr()
        self.descriptions = pivot.descriptions @ mx.binary(mx.strongest(by_use, 1))

    def of(self, texts: Sequence[str]) -> np.ndarray:
        if not texts:
            return self.lemmas[:0]
        return unit(self.encoder.encode(texts, self.progress) - self.mean)


class Cosines:
    """Of a batch of words, which have one part of speech."""

    def __init__(self, encoded: Encoded, words: Sequence[Word]) -> None:
        self.encoded, self.pos = encoded, words[0].pos
        self.vectors = encoded.of([word.lemma for word in words])
        # (words, plain lemmas)
        self.to_lemmas = np.maximum(self.vectors @ encoded.lemmas.T, 0)

    def nearest_lemmas(self) -> Matrix:
        """(words, plain lemmas)"""
        has_pos = (self.encoded.known.pivot.pos == self.pos) @ self.encoded.members
        lemmas = np.flatnonzero(has_pos)
        columns, cosines = largest(self.to_lemmas[:, lemmas], NEAREST_LEMMAS)
        votes = np.exp(FALL * (cosines - cosines[:, :1]))
        return mx.from_ranked(lemmas[columns], votes, len(has_pos))

    def nearest_words(self) -> Matrix:
        """(words, known words)"""
        encoded = self.encoded
        columns, cosines = nearest(self.vectors, encoded.words, NEAREST_WORDS)
        votes = np.maximum(cosines, 0) ** SHARPNESS
        return mx.from_ranked(encoded.linked[columns], votes, len(encoded.known.words))
