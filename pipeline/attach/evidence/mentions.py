"""Glosses that use the word.

Where a hypernym or a synonym tends to stand in a gloss is learned from the wordnet.
"""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Gather,
    Queries,
    Signal,
    SynsetExplanations,
    upwards,
)
from pipeline.attach.glosses import Glosses
from pipeline.attach.taxonomy import Taxonomy

CUES = 400  # the text's commonest words are told apart as a token's neighbours
SMOOTHING = 20


class Tokens:
    """Some glosses' tokens, as the wordnet and the text know them."""

    def __init__(self, glosses: Glosses, context: FeatureContext) -> None:
        numbers, rows = context.inventory.lemma_numbers, context.resources.vocabulary.any_row
        self.glosses = glosses
        lemmas = [numbers.get((word, False), -1) for word in glosses.words]
        cues = [min(rows.get(word, CUES), CUES) + 1 for word in glosses.words]
        self.lemma = np.array(lemmas, np.int32)[glosses.word]
        self.cue = np.array(cues, np.int32)[glosses.word]

    def settings(self, present: np.ndarray) -> list[np.ndarray]:
        """Three descriptions of where each token stands, as small numbers."""
        glosses, is_known = self.glosses, present[self.lemma]
        content = is_known & (self.cue > CUES // 8)
        cue = self.cue + ((self.cue > CUES) & is_known)
        before = np.cumsum(content) - content
        earlier = np.minimum(before - before[glosses.starts], 4)
        length = np.digitize(glosses.sizes, (4, 10))[glosses.gloss]
        place = (np.minimum(glosses.position, 11) * 5 + earlier) * 3 + length
        return [place, glosses.beside(cue, -1), glosses.beside(cue, 1)]


class Mentions:
    def __init__(self, context: FeatureContext) -> None:
        self.context, self.tokens = context, Tokens(context.glosses, context)

    def given(self, known: Taxonomy) -> Gather:
        glosses, present = self.context.glosses, np.append(known.present, False)
        lemma, alive = self.tokens.lemma, known.alive[glosses.gloss]
        settings = self.tokens.settings(present)
        taught = np.flatnonzero(present[lemma] & (mx.row_sizes(known.parents) > 0)[glosses.gloss])
        above = known.parents @ known.members
        roles = {
            "hypernym": Odds(
                settings,
                taught,
                mx.holds(above + known.parents @ above, glosses.gloss[taught], lemma[taught]),
            ),
            "synonym": Odds(
                settings, taught, mx.holds(known.members, glosses.gloss[taught], lemma[taught])
            ),
        }
        shape = (len(glosses.words) + 1, len(known.alive))
        weights = {role: odds.of(settings) for role, odds in roles.items()} | {
            "word": 1 / np.sqrt(glosses.sizes[glosses.gloss])
        }
        using = {
            role: mx.matrix(glosses.word[alive], glosses.gloss[alive], shape, w[alive])
            for role, w in weights.items()
        }

        def gather(queries: Queries) -> Iterator[Signal]:
            words = np.array([glosses.numbers.get(word, -1) for word in queries.lemmas])
            yield SynsetExplanations(
                "in_gloss", "in_gloss_below", mx.strongest(using["hypernym"][words], 12)
            )
            yield from upwards(
                "gloss names it as hypernym", using["hypernym"][words], known, 1, 1.5, 1
            )
            yield from upwards(
                "gloss names it as synonym", using["synonym"][words], known, 0.7, 0.5
            )
            yield from upwards(
                "gloss uses it", mx.shares(using["word"][words], 0.3), known, 0.5, 0.5, 0.3
            )

        return gather


class Odds:
    """Naive Bayes: the chance that a token has some role, from descriptions of where it stands."""

    def __init__(
        self, settings: list[np.ndarray], taught: np.ndarray, has_role: np.ndarray
    ) -> None:
        rate = (has_role.sum() + 1) / (len(taught) + 10)
        self.prior, self.lifts = np.log(rate / (1 - rate)), []
        for setting in settings:
            hits = np.bincount(setting[taught], has_role, CUES + 3) + SMOOTHING * rate
            misses = np.bincount(setting[taught], ~has_role, CUES + 3) + SMOOTHING * (1 - rate)
            self.lifts.append(np.log(hits / misses) - self.prior)

    def of(self, settings: list[np.ndarray]) -> np.ndarray:
        lift = sum(
            w * lifts[setting]
            for w, lifts, setting in zip((1, 0.7, 0.7), self.lifts, settings, strict=True)
        )
        return 1 / (1 + np.exp(-self.prior - lift))
