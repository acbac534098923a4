"""A compound or phrase is usually a kind of its head, in the sense that its other compounds use."""

from collections.abc import Iterator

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
)
from pipeline.attach.evidence.spelling import endings
from pipeline.attach.matrices import Matrix
from pipeline.attach.structure import head_phrase, split_words
from pipeline.attach.taxonomy import Taxonomy


class Heads:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        self.lengths = np.array([len(lemma) for lemma in context.inventory.lemmas], np.float32)

    def _choices(self, lemma: str) -> Iterator[str]:
        """What its head may be, the best first: longer ones before shorter."""
        resources = self.context.resources
        words = split_words(lemma)
        core = head_phrase(words, resources.language.stop_words)
        for size in range(min(len(core), len(words) - 1), 0, -1):
            kept = core[:size] if resources.language.head_first else core[-size:]
            yield " ".join(kept)
            yield "-".join(kept)
            yield " ".join(map(resources.base_form, kept))
        for word in core[:1] if resources.language.head_first else core[-1:]:
            yield from endings(word)

    def _find(self, queries: Queries, known: Taxonomy) -> Matrix:
        """(words, lemmas): each word's head, if the wordnet has one."""
        numbers, found = self.context.inventory.lemma_numbers, []
        for lemma in queries.lemmas:
            choices = (numbers.get((choice, False)) for choice in self._choices(lemma))
            present = [one for one in choices if one is not None and known.present[one]]
            found.append(present[:1])
        return others(mx.from_lists(found, len(known.present)), queries, known)

    def given(self, known: Taxonomy) -> Gather:
        usual_senses = self.context.vectors(known).usual_senses

        def gather(queries: Queries) -> Iterator[Signal]:
            heads = self._find(queries, known)
            letters = np.array([len(lemma) + 1 for lemma in queries.lemmas])
            covered = (heads @ self.lengths) / letters
            is_phrase = np.array([len(split_words(lemma)) > 1 for lemma in queries.lemmas])
            # A short ending of a single word is more often an accident than its head.
            yield Explanations("ends_in", "", mx.scale_rows(heads, is_phrase | (covered > 0.4)))
            yield from by_lemmas("head", heads, known, 1.5, 0.3)
            yield Votes("head's first senses", heads @ known.ordered, 0.5)
            yield Area("head", heads @ known.ordered)
            yield Votes("head's usual senses", heads @ usual_senses)
            senses = np.log1p(heads @ mx.row_sizes(known.senses))
            yield of_words({"head's share of letters": covered, "head's senses": senses})

        return gather
