"""The language's words that are worth scoring for a concept."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from scipy import sparse

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.evidence import LEAST_LIKENESS, Evidence
from pipeline.concepts.features import WORDS_AT_ONCE
from pipeline.concepts.pivot import unit_rows
from pipeline.concepts.spelling import SpellingIndex
from pipeline.concepts.words import word_of
from pipeline.vectors.neighbours import nearest, unit
from pipeline.vectors.vocabulary import chunks

TEXT_WORDS = 20_000  # the commonest, which may be nominated though no dictionary has them
BY_TRANSLATION, BY_DEFINITION, BY_SPELLING, BY_ENCODER = 12, 4, 3, 8  # words of each concept


class Nominator:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        known, pivot = evidence.known, evidence.pivot
        senses = [sense for own in known.dictionary.values() for sense in own]
        linked = np.flatnonzero(known.is_linked)
        common = evidence.usage.common_words()
        new = (lemma for lemma in common if known.normalise(lemma) not in known.rows)
        from_text = [Word(lemma) for lemma in islice(new, TEXT_WORDS)]
        self.words = [*map(word_of, senses), *(known.words[row] for row in linked), *from_text]

        # The first rows of `words`: (those words, the pivot's lemmas) and (those words, terms).
        translations = known.translate([[sense] for sense in senses])
        self.translations = sparse.vstack([translations, known.equivalents[linked]], "csr")
        described = (" ".join([*sense.translations, sense.definition]) for sense in senses)
        self.definitions = unit_rows(
            mx.scale_columns(pivot.terms_of(described), pivot.term_weights)
        )

        # A word with a translation is found by that, which spares the encoder a large dictionary.
        self.first_untranslated = len(senses)
        lemmas = [word.lemma for word in self.words[len(senses) :]]
        self.spelling = SpellingIndex(lemmas)
        self.vectors = evidence.encoded.of(lemmas) if evidence.encoded else None

    def words_for(self, concepts: Sequence[int]) -> list[list[Word]]:
        found = []
        for part in chunks(len(concepts), WORDS_AT_ONCE):
            found += self._words_for(np.array(concepts[part]))
        return found

    def _words_for(self, concepts: np.ndarray) -> list[list[Word]]:
        pivot, known = self.evidence.pivot, self.evidence.known
        members = pivot.members[concepts]
        lemmas = np.unique(members.indices)
        alike = members[:, lemmas] @ self.spelling.likeness(pivot.written(lemmas), LEAST_LIKENESS)
        sources = [
            (pivot.by_count.T.tocsr()[concepts].sqrt() @ self.translations.T, BY_TRANSLATION, 0),
            (pivot.descriptions[concepts] @ self.definitions.T, BY_DEFINITION, 0),
            (alike, BY_SPELLING, self.first_untranslated),
            (self._by_encoder(concepts), BY_ENCODER, self.first_untranslated),
        ]
        nominated: list[dict[Word, None]] = [{} for _ in concepts]
        for support, count, first in sources:
            support = mx.strongest(support.tocsr(), count)
            for row, words in enumerate(nominated):
                words |= dict.fromkeys(self.words[first + n] for n in mx.in_row(support, row))
        found = []
        for concept, words in zip(concepts, nominated, strict=True):
            fitting = [word for word in words if word.pos in ("", pivot.pos[concept])]
            has_it = known.links_of(fitting)[:, [concept]].sum(axis=1)
            found.append([word for word, own in zip(fitting, has_it, strict=True) if not own])
        return found

    def _by_encoder(self, concepts: np.ndarray) -> Matrix:
        encoded = self.evidence.encoded
        if not encoded or self.vectors is None:
            return mx.matrix([], [], (len(concepts), 1))
        members = unit(encoded.members[concepts] @ encoded.lemmas)
        columns, cosines = nearest(members, self.vectors, BY_ENCODER)
        return mx.from_ranked(columns, np.maximum(cosines, 0), len(self.vectors))
