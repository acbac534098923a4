"""The word's own gloss: the hypernym that it names, and where glosses that name the same are."""

import threading
from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Area,
    Explanations,
    Gather,
    Queries,
    Signal,
    Votes,
    by_lemmas,
    of_words,
    others,
    upwards,
)
from pipeline.attach.genus import GenusModel, Terms
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy

# A vote grows as exp(this x the cosine of the two glosses).
SHARPNESS = 10
VOTERS = 40
# A term that is less likely than this to be the genus is not followed up.
FAINT = 0.03


def _likely(chances: Matrix) -> Matrix:
    return mx.with_values(chances, chances.data * (chances.data > FAINT))


class Definitions:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        self.rarity = 1 / np.log(context.resources.frequency[context.rows] + 8)

    @cached_property
    def terms(self) -> Terms:
        context, inventory = self.context, self.context.inventory
        heads = []
        for synset in inventory.ids:
            lemmas = inventory.graph.synsets[synset].lemmas
            heads.append(context.structure.heads[inventory.spelled[lemmas[0]]] if lemmas else "")
        return Terms(context.glosses, heads, context)

    def given(self, known: Taxonomy) -> Gather:
        context, vectors = self.context, self.context.vectors(known)

        learning = threading.Lock()  # or each thread would do it

        @cache
        def learned() -> tuple[GenusModel, Matrix]:
            """Only once a word with a gloss comes. The matrix is (lemmas, synsets)."""
            model = GenusModel(self.terms, known)
            return model, _likely(model.of_synsets).T.tocsr()

        def gather(queries: Queries) -> Iterator[Signal]:
            genus = mx.matrix([], [], queries.own.shape)
            named = genus
            alike = mx.matrix([], [], queries.barred.shape)
            if queries.glosses.words:
                with learning:
                    model, defined_by = learned()
                terms = Terms(queries.glosses, queries.structure.heads, context)
                genus = others(model.of(terms), queries, known)
                named = mx.matrix(terms.gloss, terms.lemma, genus.shape, self.rarity[terms.lemma])
                named = others(named, queries, known)
                alike = _likely(genus) @ defined_by
                alike = self._weigh(alike - alike.multiply(queries.barred), queries, known)
            yield Explanations("own_gloss", "", _likely(genus))
            yield from by_lemmas("genus", genus, known, 3, 0.5)
            yield from upwards("named in its gloss", named @ known.ordered, known, 0.5, 0.3)
            yield Votes("genus's first senses", genus @ known.ordered, 1)
            yield Votes("genus's usual senses", genus @ vectors.usual_senses)
            yield from upwards("same genus", alike, known, 0.5, 2, 0.5)
            yield Area("same genus", alike)
            yield of_words({"own gloss length": np.log1p(queries.glosses.sizes)})

        return gather

    def _weigh(self, same_genus: Matrix, queries: Queries, known: Taxonomy) -> Matrix:
        """(words, synsets): more votes for the glosses whose other words are alike too."""
        vectors = self.context.vectors(known)
        own = vectors.space.directions(self.context.resources.gloss_parts(queries.glosses))
        cosines = [
            vectors.glosses[mx.in_row(same_genus, word)] @ own[word] for word in range(len(own))
        ]
        weights = same_genus.data * np.exp(SHARPNESS * (np.concatenate(cosines) - 0.5))
        return mx.strongest(mx.shares(mx.with_values(same_genus, weights), 0.3), VOTERS)
