"""Learned patterns: the tokens between two words, trusted as far as they join related ones."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.cooccurrences import LONGEST_GAP, PATTERNS, PATTERNS_A_USE, Cooccurrences
from pipeline.attach.evidence.base import (
    Area,
    Explanations,
    Gather,
    Queries,
    Signal,
    Votes,
    by_lemmas,
    others,
)
from pipeline.attach.matrices import Matrix
from pipeline.attach.occurrences import Uses
from pipeline.attach.taxonomy import Taxonomy

RELATIONS = ("hypernym", "sister", "hyponym")
# Known words whose cooccurrences are learned from.
TRAINING_WORDS = 6000
# A pattern's precision starts at the rate of chance, as if it had joined so many pairs.
SMOOTHING = 30
# It must beat chance by this factor. The excess is raised to a power, so that one sure pattern
# outweighs many doubtful ones.
MARGIN, TRUST_POWER = 1.2, 1.5
VOTERS = 25


class Patterns:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        shuffled = np.random.default_rng(0).permutation(np.flatnonzero(context.used))
        self.training_words = np.sort(shuffled[:TRAINING_WORDS])
        word, positions = context.resources.vocabulary.uses_of(context.rows[self.training_words])
        uses = Uses(word, positions, positions)
        self.pairs = Cooccurrences(context, uses, len(self.training_words))
        # A pattern's first hit may be luck and is not counted, so one that joins one pair can go.
        pairs_joined = np.bincount(self.pairs.patterns.indices, minlength=PATTERNS)
        self.repeated = np.flatnonzero(pairs_joined > 1)
        self.pairs.patterns = self.pairs.patterns[:, self.repeated]
        self.pairs.patterns.data[:] = 1
        self.frequency = context.resources.frequency[context.rows]

    def _trust(self, known: Taxonomy) -> np.ndarray:
        """(patterns, relations): how far each pattern shows each relation."""
        senses = known.senses[self.training_words]
        parents = senses @ known.parents
        sisters = mx.scale_columns(parents, known.is_family) @ known.children + senses
        related = parents + parents @ known.parents, sisters, senses @ known.children
        used_members = mx.scale_columns(known.members, self.context.used)
        pairs = self.pairs
        labels = np.column_stack([pairs.among(synsets @ used_members) for synsets in related])
        both_known = known.present[self.training_words][pairs.word] & known.present[pairs.lemma]
        by_chance = (labels.sum(axis=0) + 1) / (both_known.sum() + 1)

        hits = pairs.patterns.T @ labels.astype(np.float32)
        joined = pairs.patterns.T @ both_known.astype(np.float32)
        useful = np.flatnonzero(hits.sum(axis=1) > 1)
        precision = (hits[useful] - 1 + SMOOTHING * by_chance) / (joined[useful, None] + SMOOTHING)
        excess = np.maximum(precision - MARGIN * by_chance, 0)
        trust = np.zeros((PATTERNS, len(RELATIONS)), np.float32)
        trust[self.repeated[useful]] = excess**TRUST_POWER / np.sqrt(by_chance)
        return trust

    def given(self, known: Taxonomy) -> Gather:
        trust, usual_senses = self._trust(known), self.context.vectors(known).usual_senses
        tokens = len(self.context.resources.vocabulary.text.tokens)

        def gather(queries: Queries) -> Iterator[Signal]:
            near = Cooccurrences(self.context, queries.uses, len(queries.rows))
            positions_searched = near.uses[near.word] * 2 * (LONGEST_GAP + 1)
            expected = positions_searched * self.frequency[near.lemma] / tokens

            def voters(scores: np.ndarray, count: int) -> Matrix:
                return mx.strongest(others(near.matrix(scores), queries, known), count)

            scores = (near.patterns @ trust).T / np.sqrt(1 + expected)
            hypernyms, sisters, hyponyms = (voters(own, VOTERS) for own in scores)
            yield Explanations("used_with", "", mx.strongest(hypernyms, 5))
            yield Votes("hypernym patterns' usual senses", hypernyms @ usual_senses)
            yield from by_lemmas("hypernym patterns", hypernyms, known, 0.7, 0.2)
            yield Explanations("used_with", "listed_with", mx.strongest(sisters, 5))
            yield Votes("sister patterns' usual senses", sisters @ usual_senses @ known.parents)
            yield from by_lemmas("sister patterns", sisters, known, 0.7, 0.7)
            yield Area("sister patterns", sisters @ known.tempered)
            yield Explanations("used_with", "", mx.strongest(hyponyms, 5))
            yield from by_lemmas("hyponym patterns", hyponyms, known, 0.7, 0.2)

            # Whatever the pattern: words that are near it more often than chance would have them.
            observed = near.patterns.sum(axis=1) / PATTERNS_A_USE
            surprise = np.maximum(np.log((observed + 0.3) / (expected + 0.3)), 0)
            yield from by_lemmas("company", voters(surprise**2, 2 * VOTERS), known, 0.3, 0.3)

        return gather
