"""The words that a card can name for a concept."""

from functools import cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Reason
from pipeline.concepts.evidence import Route
from pipeline.concepts.features import Rows
from pipeline.concepts.words import KnownWords

MOST_REASONS, MOST_WORDS = 3, 3
WEAK = 0.25  # of a route's strongest vote: less than this is not worth naming
LARGEST_FAMILY = 30  # among more sisters than this, a neighbour is no reason


class Reasons:
    def __init__(self, known: KnownWords) -> None:
        self.known, self.pivot = known, known.pivot

    def of(self, routes: list[Route], concepts: np.ndarray) -> list[tuple[Reason, ...]]:
        """For each of `concepts` (words, count), row after row."""
        found: list[dict[str, Reason]] = [{} for _ in range(concepts.size)]
        for route in routes:
            if route.through is None:
                votes, names, table = route.lemmas, self.pivot.lemmas, self._lemmas_near(route)
            else:
                votes, names, table = route.through, self._written, self._words_near
            votes = mx.scale_rows(votes, 1 / np.maximum(mx.row_maxima(votes), 1e-9))
            support = Rows(table, concepts).times(votes)
            support = mx.with_values(support, support.data * (support.data >= WEAK))
            for slot in np.flatnonzero(mx.row_sizes(support)).tolist():
                words = dict.fromkeys(names[column] for column, _ in mx.ranked_row(support, slot))
                reason = Reason(route.reason, tuple(words)[:MOST_WORDS])
                found[slot].setdefault(route.reason, reason)
        return [tuple(reasons.values())[:MOST_REASONS] for reasons in found]

    def _lemmas_near(self, route: Route) -> mx.Matrix:
        """A definition names a concept's hypernym more often than the concept."""
        return self._with_hypernyms if route.name == "definition" else self.pivot.members

    @cached_property
    def _with_hypernyms(self) -> mx.Matrix:
        return mx.binary(self.pivot.members + self.pivot.parents @ self.pivot.members)

    @cached_property
    def _written(self) -> list[str]:
        return [word.lemma for word in self.known.words]

    @cached_property
    def _words_near(self) -> mx.Matrix:
        """(concepts, known words): those translated as its lemmas, or linked to its family."""
        pivot, links = self.pivot, self.known.links
        small = mx.scale_rows(pivot.children, mx.row_sizes(pivot.children) <= LARGEST_FAMILY)
        family = (links + links @ pivot.parents) @ small + links @ pivot.parents
        return mx.binary((self.known.equivalents @ pivot.senses + family).T.tocsr())
