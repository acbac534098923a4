"""A text's words as vectors, asked for by lemma: what a person exploring a corpus needs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pipeline.progress import Progress, silent
from pipeline.text.corpus import Text
from pipeline.vectors import cache
from pipeline.vectors.neighbours import centred, nearest
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.vectors.word2vec import usual_parameters, word2vec

LEAST_WORDS = 200  # with fewer, cosines are noise


@dataclass(frozen=True)
class Correlation:
    used: int  # pairs with a vector for both words
    pearson: float | None
    spearman: float | None


class Space:
    def __init__(self, lemmas: list[str], vectors: NDArray[np.float32]) -> None:
        """`vectors` has a row of length 1 for each lemma, commonest first."""
        self.lemmas, self.vectors = lemmas, vectors
        self.row = {lemma: row for row, lemma in enumerate(lemmas)}

    @classmethod
    def load(cls, path: Path) -> "Space":
        stored = cache.load(path)
        return cls(stored["lemmas"].tobytes().decode().split("\n")[:-1], stored["vectors"])

    def save(self, path: Path) -> None:
        lemmas = "".join(f"{lemma}\n" for lemma in self.lemmas).encode()
        cache.save(path, {"lemmas": np.frombuffer(lemmas, np.uint8), "vectors": self.vectors})

    def __contains__(self, lemma: str) -> bool:
        return lemma in self.row

    def cosine(self, first: str, second: str) -> float | None:
        if first not in self or second not in self:
            return None
        return float(self.vectors[self.row[first]] @ self.vectors[self.row[second]])

    def nearest(
        self, lemmas: Sequence[str], count: int, among: Sequence[str] = ()
    ) -> dict[str, list[tuple[str, float]]]:
        """The nearest other words to each lemma that has a vector, with their cosines."""
        lemmas = [lemma for lemma in lemmas if lemma in self]
        others = [lemma for lemma in among if lemma in self] if among else self.lemmas
        columns, cosines = nearest(
            self.of(lemmas), self.of(others) if among else self.vectors, count + 1
        )
        return {
            lemma: [
                (others[i], cosine) for i, cosine in zip(*found, strict=True) if others[i] != lemma
            ][:count]
            for lemma, *found in zip(lemmas, columns.tolist(), cosines.tolist(), strict=True)
        }

    def plane(self, lemmas: Sequence[str]) -> list[tuple[float, float]]:
        """Points in the unit square, along the two axes on which these words differ most."""
        vectors = self.of(lemmas)
        points = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)[0][:, :2]
        return [
            (x, y)
            for x, y in (
                (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
            ).tolist()
        ]

    def correlation(self, rated: Sequence[tuple[str, str, float]]) -> Correlation:
        from scipy import stats

        both = [
            (rating, cosine)
            for one, other, rating in rated
            if (cosine := self.cosine(one, other)) is not None
        ]
        if len(both) < 3 or not np.ptp(both, axis=0).all():
            return Correlation(len(both), None, None)
        ratings, cosines = zip(*both, strict=True)
        return Correlation(
            len(both),
            float(stats.pearsonr(ratings, cosines)[0]),
            float(stats.spearmanr(ratings, cosines)[0]),
        )

    def of(self, lemmas: Sequence[str]) -> NDArray[np.float32]:
        return self.vectors[[self.row[lemma] for lemma in lemmas]]


EMPTY = Space([], np.zeros((0, 1), np.float32))


def train(
    text: Text,
    folder: Path,
    skipgram: bool = False,
    stop_words: Collection[str] = (),
    progress: Progress = silent,
    seed: int = 1,
    min_frequency: int = 5,
) -> Space:
    """The vectors that a run with these settings uses too, trained or found in `folder`.

    The space is empty where the text is too small.
    """
    vocabulary = Vocabulary(text, min_frequency)
    if vocabulary.is_word.sum() < LEAST_WORDS:
        return EMPTY
    parameters = usual_parameters(len(text.tokens), skipgram, seed)
    vectors = word2vec(vocabulary, parameters, folder, stop_words, progress)
    commonest = {
        lemma: row
        for row, lemma in reversed(list(enumerate(vocabulary.lemmas)))
        if vectors[row].any()
    }
    rows = sorted(commonest.values())  # a tagged lemma has a row for each part of speech
    # As trained they all lean one way, and hardly any cosine would be below 0.
    return Space([vocabulary.lemmas[row] for row in rows], centred(vectors[rows]))
