"""The ways from a word to the pivot. Each leads to some of its lemmas and concepts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.encoded import Cosines, Encoded
from pipeline.concepts.pivot import TOKEN
from pipeline.concepts.spelling import SpellingIndex
from pipeline.concepts.usage import Usage
from pipeline.concepts.words import KnownWords, weighted_rows
from pipeline.vectors.neighbours import nearest

# These, and each route's weight, were checked on folds of a Norwegian and a Swedish wordnet.
LEAST_LIKENESS = 0.35  # of two spellings
SPELLED_ALIKE, USED_ALIKE = 12, 30  # neighbours that vote
SHARPNESS = 4  # a neighbour's vote is its cosine to this power
POSITION_DECAY = 0.5  # a definition's nth word counts for n to the minus this
SHORTEST_PART = 3  # letters of a word within a compound


@dataclass(frozen=True)
class Route:
    """What one kind of evidence says of a batch of words."""

    name: str
    reason: str  # the kind of reason that a card gives for it
    weight: float  # in nominating candidates
    lemmas: Matrix  # (words, the pivot's lemmas)
    through: Matrix | None = None  # (words, known words), where it goes by way of those


class Evidence:
    def __init__(self, known: KnownWords, usage: Usage, encoded: Encoded | None) -> None:
        self.pivot, self.known, self.encoded = known.pivot, known, encoded
        self.usage, self.space = usage, usage.space

    def routes(self, words: Sequence[Word], cosines: Cosines | None) -> Iterator[Route]:
        """Translations come first. The words have one part of speech."""
        pivot, known = self.pivot, self.known
        lemmas = [known.normalise(word.lemma) for word in words]
        itself = known.itself(words)

        def by_way_of(name: str, reason: str, weight: float, neighbours: Matrix) -> Route:
            others = neighbours - neighbours.multiply(itself)
            return Route(name, reason, weight, others @ known.equivalents, others)

        translations = known.translate([known.senses_of(word) for word in words])
        yield Route("translations", "translation", 30, translations)
        yield Route("definition", "defined_as", 4, self._defining_lemmas(words))

        cognates = _spelled_alike(pivot.spelling, lemmas)
        yield Route("cognates", "spelled_like", 3, self._among_all_lemmas(cognates))
        yield by_way_of("spelled alike", "spelled_like", 3, _spelled_alike(known.spelling, lemmas))
        beginnings, endings = self._parts(lemmas)
        yield by_way_of("beginning", "begins_with", 1, beginnings)
        yield by_way_of("ending", "ends_in", 1, endings)
        yield by_way_of("used alike", "similar", 1, self._used_alike(lemmas))

        near_lemmas = mx.matrix([], [], (len(words), len(pivot.plain_lemmas)))
        near_words = mx.matrix([], [], itself.shape)
        if cosines:
            near_lemmas, near_words = cosines.nearest_lemmas(), cosines.nearest_words()
        yield Route("encoder", "encoded_like", 8, self._among_all_lemmas(near_lemmas))
        yield by_way_of("encoder's neighbours", "encoded_like", 1, near_words)

    def _defining_lemmas(self, words: Sequence[Word]) -> Matrix:
        """(words, the pivot's lemmas). A definition says the most at its start."""
        pivot, known = self.pivot, self.known
        direct: list[dict[int, float]] = [{} for _ in words]
        to_translate: list[dict[int, float]] = [{} for _ in words]
        for word, lemmas, others in zip(words, direct, to_translate, strict=True):
            texts = []
            for sense in known.senses_of(word):
                texts.append(" ; ".join([sense.definition, *sense.domains]))
                # Such as "tree for fastening a pig".
                texts += [text for text in sense.translations if not pivot.look_up(text)]
            if pivot.is_in_its_language(word.gloss):
                texts.append(word.gloss)
            else:
                for position, token in enumerate(TOKEN.findall(word.gloss), 1):
                    for row in known.rows.get(known.normalise(token), ()):
                        others.setdefault(row, position**-POSITION_DECAY)
            for text in texts:
                for position, lemma in enumerate(pivot.lemmas_in(text), 1):
                    lemmas.setdefault(lemma, position**-POSITION_DECAY)
        others_used = weighted_rows(to_translate, len(known.words))
        others_used -= others_used.multiply(known.itself(words))
        return weighted_rows(direct, len(pivot.lemmas)) + others_used @ known.equivalents

    def _among_all_lemmas(self, plain: Matrix) -> Matrix:
        columns = self.pivot.plain_lemmas[plain.indices]
        shape = plain.shape[0], len(self.pivot.lemmas)
        return mx.matrix(mx.row_of_cells(plain), columns, shape, plain.data)

    def _parts(self, lemmas: list[str]) -> tuple[Matrix, Matrix]:
        """The known words that each begins and ends with, weighed by how much of it they are."""
        beginnings: list[dict[int, float]] = [{} for _ in lemmas]
        endings: list[dict[int, float]] = [{} for _ in lemmas]
        for lemma, beginning, ending in zip(lemmas, beginnings, endings, strict=True):
            for size in range(SHORTEST_PART, len(lemma) + 1):
                weight = (size / len(lemma)) ** 2
                beginning |= dict.fromkeys(self.known.rows.get(lemma[:size], ()), weight)
                ending |= dict.fromkeys(self.known.rows.get(lemma[-size:], ()), weight)
        width = len(self.known.words)
        return weighted_rows(beginnings, width), weighted_rows(endings, width)

    def _used_alike(self, lemmas: list[str]) -> Matrix:
        voters, vectors = self._in_text
        width = len(self.known.words)
        rows = np.array([self.space.row.get(lemma, -1) for lemma in lemmas])
        if not len(voters):
            return mx.matrix([], [], (len(lemmas), width))
        own = self.space.vectors[rows] * (rows >= 0)[:, None]
        columns, cosines = nearest(own, vectors, USED_ALIKE)
        return mx.from_ranked(voters[columns], np.maximum(cosines, 0) ** SHARPNESS, width)

    @cached_property
    def _in_text(self) -> tuple[np.ndarray, np.ndarray]:
        """The known words that the text has, and their vectors."""
        lemmas = self.known.lemmas
        voters = [row for row, lemma in enumerate(lemmas) if lemma in self.space]
        return np.array(voters, int), self.space.of([lemmas[row] for row in voters])


def _spelled_alike(index: SpellingIndex, lemmas: list[str]) -> Matrix:
    return mx.strongest(index.likeness(lemmas, LEAST_LIKENESS), SPELLED_ALIKE).power(SHARPNESS)
