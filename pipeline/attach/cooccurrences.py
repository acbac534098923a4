"""Which known words the text uses near some others, and the few tokens that stand between them."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.matrices import Matrix
from pipeline.attach.occurrences import Uses
from pipeline.vectors.vocabulary import Vocabulary, chunks

# In tokens: from the word to the other, and of the gap once each run of wildcards counts as one.
REACH, LONGEST_GAP = 7, 4
# The commonest words stand for themselves in a pattern. Any other is a wildcard.
CUES = 300
WILDCARD = CUES + 1
# Patterns are hashed to this many bits, by Knuth's multiplicative method.
BITS, MULTIPLIER = 21, np.uint32(2654435761)
PATTERNS = 2**BITS
# The gap alone, and with the token outside either end: "a X is a Y", "X is a Y that".
PATTERNS_A_USE = 3
WORDS_AT_ONCE = 500


class Cooccurrences:
    """Pairs of a word, whose `uses` are given, and a lemma of the inventory."""

    def __init__(self, context: FeatureContext, uses: Uses, words: int) -> None:
        vocabulary, lemmas = context.resources.vocabulary, len(context.rows)
        lemma_of_row = np.full(len(vocabulary) + 1, -1)
        lemma_of_row[context.rows[context.used]] = np.flatnonzero(context.used)
        self.uses = np.bincount(uses.word, minlength=words)
        # Each key packs a word, a lemma and a pattern, in that order of significance.
        distinct, counted = [np.zeros(0, np.int64)], [np.zeros(0, np.float32)]
        for part in chunks(words, WORDS_AT_ONCE):
            own = slice(*np.searchsorted(uses.word, (part.start, part.stop)))
            word, first, last = uses.where(own)
            packed = []
            for direction, near, far in (-1, first, last), (1, last, first):
                for use, lemma, pattern in _walk(vocabulary, near, far, direction, lemma_of_row):
                    pair = word[use] * lemmas + lemma
                    packed.append(pair << BITS | pattern)
            keys, counts = np.unique(np.concatenate(packed), return_counts=True)
            distinct.append(keys)
            counted.append(1 + np.log(counts, dtype=np.float32))
        keys = np.concatenate(distinct)
        pair_of_key = keys >> BITS
        firsts = np.flatnonzero(np.diff(pair_of_key, prepend=-1))
        self.word, self.lemma = np.divmod(pair_of_key[firsts], lemmas)
        self.shape = words, lemmas
        columns = (keys & (PATTERNS - 1)).astype(np.int32)
        bounds = np.append(firsts, len(keys)).astype(np.int32)
        self.patterns = Matrix((np.concatenate(counted), columns, bounds), (len(firsts), PATTERNS))

    def matrix(self, values: np.ndarray) -> Matrix:
        """(words, lemmas), from a value for each pair."""
        bounds = np.searchsorted(self.word, np.arange(self.shape[0] + 1)).astype(np.int32)
        return Matrix((values.astype(np.float32), self.lemma.astype(np.int32), bounds), self.shape)

    def among(self, related: Matrix) -> np.ndarray:
        """For each pair, whether `related` (words, lemmas) holds it."""
        return mx.holds(related, self.word, self.lemma)


def _walk(
    vocabulary: Vocabulary,
    positions: np.ndarray,
    far: np.ndarray,
    direction: int,
    lemma_of_row: np.ndarray,
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Step away from all these uses at once. Yields which met a lemma, the lemma and a pattern.

    A phrase is left from its end at `positions`, and its other end is at `far`.
    """
    rows = {step: vocabulary.at(positions + direction * step) for step in range(REACH + 2)}
    rows[-1] = vocabulary.at(far - direction)
    cues = {step: np.minimum(there, CUES).astype(np.uint32) + 1 for step, there in rows.items()}
    gap_hash = np.full(len(positions), direction + 2, np.uint32) * MULTIPLIER
    gap_length = np.zeros(len(positions), np.int8)
    for step in range(1, REACH + 1):
        lemma = lemma_of_row[rows[step]]
        met = np.flatnonzero((lemma >= 0) & (rows[step] != rows[0]) & (gap_length <= LONGEST_GAP))
        gap, lemma = gap_hash[met], lemma[met]
        yield met, lemma, _bucket(gap)
        stirred = gap ^ (gap >> 15)
        behind, beyond = cues[-1][met], cues[step + 1][met] + 2 * CUES
        for outside in behind, beyond:
            yield met, lemma, _bucket((stirred + outside) * MULTIPLIER)
        continues_wildcard = (cues[step] == WILDCARD) & (cues[step - 1] == WILDCARD) & (step > 1)
        gap_hash = np.where(continues_wildcard, gap_hash, (gap_hash + cues[step]) * MULTIPLIER)
        gap_length += ~continues_wildcard


def _bucket(hashes: np.ndarray) -> np.ndarray:
    return hashes >> (32 - BITS)
