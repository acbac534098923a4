"""Sand, Velldal and Øvrelid (2017): a word's nearest neighbours vote for all their ancestors."""

from collections.abc import Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import PLACES_PER_RELATION, Place, Reason, Relation, Word
from pipeline.attach.matrices import Matrix
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit
from pipeline.vectors.vocabulary import Vocabulary


class NeighbourIndex:
    """The known words that may vote: those with a vector and, unless `any_word`, a hypernym."""

    def __init__(
        self, known: Taxonomy, rows: np.ndarray, vectors: np.ndarray, any_word: bool = False
    ) -> None:
        self.known, self.vectors = known, vectors
        placed = known.present if any_word else mx.row_sizes(known.senses @ known.parents) > 0
        self.lemmas = np.flatnonzero(placed & vectors[rows].any(axis=1))
        self.rows = rows[self.lemmas]
        self._voters = unit(vectors[self.rows])

    def neighbours(self, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Other lemmas' numbers and cosines, nearest first: (words, at most k)."""
        found, cosines = nearest(unit(self.vectors[rows]), self._voters, k + 1)
        order = np.argsort(self.rows[found] == rows[:, None], axis=1, kind="stable")[:, :k]
        found, cosines = np.take_along_axis(found, order, 1), np.take_along_axis(cosines, order, 1)
        return self.lemmas[found], cosines * (self.rows[found] != rows[:, None])

    def votes(self, found: np.ndarray, cosines: np.ndarray, m: float) -> Matrix:
        """(words, lemmas)"""
        return mx.from_ranked(found, cosines * (cosines >= m), len(self.known.present))


def ancestry(known: Taxonomy, lemmas: np.ndarray) -> Matrix:
    """(lemmas, synsets): for these lemmas, the fewest links up to each ancestor."""
    lemmas = np.unique(lemmas)
    links = level = mx.binary(known.senses[lemmas] @ known.parents)
    steps = 1
    while level.nnz:
        level, steps = mx.binary(level @ known.parents), steps + 1
        level = mx.binary(level - level.multiply(mx.binary(links)))
        links = links + steps * level
    return mx.matrix(lemmas[mx.row_of_cells(links)], links.indices, known.senses.shape, links.data)


def decayed(links: Matrix, d: float, known: Taxonomy) -> Matrix:
    """The share of a lemma's vote that reaches each ancestor. An instance gets none."""
    return mx.with_values(links, d ** (links.data - 1) * ~known.is_instance[links.indices])


def scores(index: NeighbourIndex, rows: np.ndarray, settings: Settings) -> tuple[Matrix, Matrix]:
    """The score (words, synsets), and the votes (words, lemmas) that it is the sum of."""
    votes = index.votes(*index.neighbours(rows, settings.k), settings.m)
    return votes @ decayed(ancestry(index.known, votes.indices), settings.d, index.known), votes


def hypernyms(
    words: Sequence[Word],
    known: Taxonomy,
    vocabulary: Vocabulary,
    vectors: np.ndarray,
    settings: Settings,
) -> list[list[Place]]:
    index = NeighbourIndex(known, known.inventory.rows(vocabulary), vectors)
    support, votes = scores(index, _rows(words, known, vocabulary), settings)
    below = ancestry(known, votes.indices)
    support = support - support.multiply(known.below(known.inventory.own_synsets(words)))
    support.sort_indices()
    return [
        _places("hypernym", "similar_below", support, votes, below, n, known)
        for n in range(len(words))
    ]


def synonyms(
    words: Sequence[Word],
    known: Taxonomy,
    vocabulary: Vocabulary,
    vectors: np.ndarray,
    settings: Settings,
) -> list[list[Place]]:
    """Where there is no hierarchy to climb, the neighbours vote for their own synsets."""
    index = NeighbourIndex(known, known.inventory.rows(vocabulary), vectors, any_word=True)
    votes = index.votes(*index.neighbours(_rows(words, known, vocabulary), settings.k), settings.m)
    support = votes @ known.senses
    return [
        _places("synonym", "similar_member", support, votes, known.senses, n, known)
        for n in range(len(words))
    ]


def _rows(words: Sequence[Word], known: Taxonomy, vocabulary: Vocabulary) -> np.ndarray:
    return vocabulary.rows(
        [known.inventory.normalise(word.lemma) for word in words], known.inventory.pos
    )


def _places(
    relation: Relation,
    kind: str,
    support: Matrix,
    votes: Matrix,
    reach: Matrix,
    word: int,
    known: Taxonomy,
) -> list[Place]:
    inventory = known.inventory
    voters = {
        inventory.written[lemma]: set(mx.in_row(reach, lemma).tolist())
        for lemma, _ in mx.ranked_row(votes, word)
    }
    places = []
    for synset, score in mx.ranked_row(support, word)[:PLACES_PER_RELATION]:
        reason = Reason(
            kind, tuple(voter for voter, reached in voters.items() if synset in reached)
        )
        places.append(Place(relation, inventory.ids[synset], score, (reason,), calibrated=False))
    return places
