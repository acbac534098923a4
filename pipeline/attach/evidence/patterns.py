"""Learned patterns: the few tokens between two words, trusted as far as they join known words in some relation."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Explanations,
    Gather,
    Queries,
    Signal,
    Votes,
    by_lemmas,
    others,
)
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy

REACH = 7  # tokens from the word to the other
LONGEST = 4  # of the gap between them
CUES = 300  # the commonest words stand for themselves in a pattern; any other is a wildcard
BITS = 21  # patterns are hashed to this many
MULTIPLIER = np.uint32(2654435761)
SMOOTHING = 30
TRAINING_WORDS = 6000  # known words whose cooccurrences are learned from
KEPT = 25


class Cooccurrences:
    """Which lemmas some words are used near, and through which patterns."""

    def __init__(self, context: FeatureContext, rows: np.ndarray) -> None:
        vocabulary, width = context.resources.vocabulary, len(context.rows)
        lemma_of = np.full(len(vocabulary) + 1, -1)
        lemma_of[context.rows[context.used]] = np.flatnonzero(context.used)
        word, positions = vocabulary.uses_of(rows)
        self.uses = np.bincount(word, minlength=len(rows))
        found = []
        for side in (-1, 1):
            ahead = [vocabulary.at(positions + side * step) for step in range(-1, REACH + 2)]
            cues = [np.minimum(there, CUES).astype(np.uint32) + 1 for there in ahead]
            gap = np.full(len(word), side + 2, np.uint32) * MULTIPLIER
            length = np.zeros(len(word), np.int8)
            for step in range(2, REACH + 2):
                met = np.flatnonzero(
                    (lemma_of[ahead[step]] >= 0) & (ahead[step] != rows[word]) & (length <= LONGEST)
                )
                pair = (word[met] * width + lemma_of[ahead[step][met]]) << BITS
                # A meeting is three patterns: the gap, and the gap with the token outside either end.
                for outside in (cues[0][met], cues[step + 1][met] + 2 * CUES):
                    found.append(
                        pair | ((gap[met] ^ gap[met] >> 15) + outside) * MULTIPLIER >> 32 - BITS
                    )
                found.append(pair | gap[met] >> 32 - BITS)
                grows = (
                    (cues[step] <= CUES) | (cues[step - 1] <= CUES) | (step == 2)
                )  # wildcards in a row are one
                gap = np.where(grows, (gap + cues[step]) * MULTIPLIER, gap)
                length += grows
        keys, counts = np.unique(np.concatenate(found), return_counts=True)
        self.pairs, starts = np.unique(keys >> BITS, return_index=True)
        cells = (
            1 + np.log(counts, dtype=np.float32),
            (keys & 2**BITS - 1).astype(np.int32),
            np.append(starts, len(keys)).astype(np.int32),
        )
        self.patterns = Matrix(cells, (len(self.pairs), 2**BITS))
        self.word, self.lemma = np.divmod(self.pairs, width)
        self.shape = (len(rows), width)

    def matrix(self, values: np.ndarray) -> Matrix:
        """(words, lemmas), from a value for each pair."""
        starts = np.searchsorted(self.word, np.arange(self.shape[0] + 1)).astype(np.int32)
        return Matrix((values.astype(np.float32), self.lemma.astype(np.int32), starts), self.shape)

    def among(self, related: Matrix) -> np.ndarray:
        """For each pair, whether `related` (words, lemmas) holds it."""
        return mx.holds(related, self.word, self.lemma)


class Patterns:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        self.training_items = np.sort(
            np.random.default_rng(0).permutation(np.flatnonzero(context.used))[:TRAINING_WORDS]
        )
        self.cooccurrences = Cooccurrences(context, context.rows[self.training_items])
        # A pattern's first hit may be luck and is not counted, so one that joins a single pair can be dropped now.
        self.repeated = np.flatnonzero(
            np.bincount(self.cooccurrences.patterns.indices, minlength=2**BITS) > 1
        )
        self.joins = mx.binary(self.cooccurrences.patterns[:, self.repeated]).T
        self.frequency = context.resources.frequency[context.rows]

    def given(self, known: Taxonomy) -> Gather:
        met, senses = self.cooccurrences, known.senses[self.training_items]
        members = mx.scale_columns(known.members, self.context.used)
        above = senses @ known.parents
        relations = {
            "hypernym": (above + above @ known.parents) @ members,
            "sister": (mx.scale_columns(above, known.is_family) @ known.children + senses)
            @ members,
            "hyponym": senses @ known.children @ members,
        }
        counted = known.present[self.training_items][met.word] & known.present[met.lemma]
        labels = np.stack(
            [counted, *(met.among(related) for related in relations.values())], axis=1
        )
        tallies = self.joins @ labels.astype(np.float32)
        rates = (labels[:, 1:].sum(axis=0) + 1) / (counted.sum() + 1)
        hit = np.flatnonzero(tallies[:, 1:] @ np.ones(len(relations), np.float32) > 1)
        precision = (tallies[hit, 1:] - 1 + SMOOTHING * rates) / (tallies[hit, :1] + SMOOTHING)
        trust = np.zeros((2**BITS, len(relations)), np.float32)
        trust[self.repeated[hit]] = np.maximum(precision - 1.2 * rates, 0) ** 1.5 / np.sqrt(
            rates
        )  # one sure outweighs many
        tokens = len(self.context.resources.vocabulary.text.tokens)

        def gather(queries: Queries) -> Iterator[Signal]:
            near = Cooccurrences(self.context, queries.rows)
            expected = (
                near.uses[near.word] * self.frequency[near.lemma] * 2 * (LONGEST + 1) / tokens
            )
            for name, scores in zip(relations, (near.patterns @ trust).T, strict=True):
                lemmas = mx.strongest(
                    others(near.matrix(scores / np.sqrt(1 + expected)), queries, known), KEPT
                )
                yield Explanations(
                    "used_with", "listed_with" if name == "sister" else "", mx.strongest(lemmas, 5)
                )
                usual = lemmas @ self.context.vectors(known).usual_senses
                if name == "hypernym":
                    yield Votes("hypernym patterns' usual senses", usual)
                elif name == "sister":
                    yield Votes("sister patterns' usual senses", usual @ known.parents)
                yield from by_lemmas(
                    f"{name} patterns", lemmas, known, 0.7, 0.7 if name == "sister" else 0.2
                )
            surprise = np.maximum(
                np.log((near.patterns.sum(axis=1) / 3 + 0.3) / (expected + 0.3)), 0
            )
            company = mx.strongest(others(near.matrix(surprise**2), queries, known), 2 * KEPT)
            yield from by_lemmas("company", company, known, 0.3, 0.3, 0.1)

        return gather
