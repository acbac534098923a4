"""The vector spaces of a run. word2vec trains in the background while other work goes on."""

import threading
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from pipeline.attach.settings import Settings
from pipeline.attach.threads import CORES
from pipeline.languages import Language
from pipeline.progress import Progress
from pipeline.vectors import cache, counts
from pipeline.vectors.neighbours import centred, unit
from pipeline.vectors.relatives import with_relatives
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.vectors.word2vec import STAGE, Recipe, word2vec

QUICK_CBOW = Recipe(skipgram=False, epochs=5, window=5, sample=1e-4, alpha=0.075)
DIMENSIONS, JOINT_DIMENSIONS = 200, 384
FEWEST_TOKENS_SEEN = 3_000_000  # a short text is read more often, or its vectors would hardly move


def recipe_for(settings: Settings, tokens: int) -> Recipe:
    paper = settings.method == "paper"
    if settings.architecture == "skipgram" or (paper and settings.architecture == "auto"):
        recipe = Recipe(workers=CORES if tokens > FEWEST_TOKENS_SEEN else 1)
    else:
        recipe = Recipe(skipgram=False) if paper else QUICK_CBOW
    return replace(recipe, seed=settings.seed, epochs=max(recipe.epochs, min(30, FEWEST_TOKENS_SEEN // tokens)))


class Embeddings:
    def __init__(
        self, vocabulary: Vocabulary, language: Language, settings: Settings, folder: Path, progress: Progress
    ) -> None:
        self.vocabulary, self.folder, self.progress, self.seed = vocabulary, folder, progress, settings.seed
        self.recipe = recipe_for(settings, len(vocabulary.text.tokens))
        self.stop_words = sorted(language.stop_words) if settings.drop_stop_words else []
        self.fingerprint = (vocabulary.fingerprint, self.recipe, self.stop_words)
        self._trained: Future[np.ndarray] = Future()
        self._epochs_done = 0.0
        threading.Thread(target=self._train, daemon=True).start()

    def _train(self) -> None:
        def note(stage: str, done: float = 0, total: float = 0) -> None:
            self._epochs_done = done

        try:
            self._trained.set_result(word2vec(self.vocabulary, self.recipe, self.folder, self.stop_words, note))
        except Exception as error:
            self._trained.set_exception(error)

    def trained(self) -> np.ndarray:
        """word2vec's own vectors, once they are ready: (rows + 1, dimensions), like every space here."""
        while not wait([self._trained], timeout=0.2).done:
            self.progress(STAGE, self._epochs_done, self.recipe.epochs)
        return self._trained.result()

    @cached_property
    def counted(self) -> dict[str, np.ndarray]:
        spaces: dict[str, np.ndarray] = {}
        for name, weigh in (("position", counts.by_position), ("window", counts.by_window)):
            self.progress("Counting contexts", len(spaces), 2)
            path = cache.entry(self.folder, name, self.vocabulary.fingerprint, self.seed)
            spaces[name] = cache.by_row(
                path,
                self.vocabulary,
                lambda weigh=weigh: centred(counts.reduce(weigh(self.vocabulary), DIMENSIONS, self.seed)),  # type: ignore[misc]
            )
        return spaces

    @cached_property
    def joint(self) -> np.ndarray:
        """All three spaces as one."""
        spaces = [*self.counted.values(), self.trained()]

        def join() -> np.ndarray:
            together = np.hstack([centred(space) for space in spaces])
            common = together[: counts.FITTED_ROWS]
            axes = np.linalg.eigh(common.T @ common)[1][:, -JOINT_DIMENSIONS:].copy()
            return with_relatives(unit(together @ axes), self.vocabulary)

        return cache.by_row(
            cache.entry(self.folder, "joint", self.fingerprint, JOINT_DIMENSIONS), self.vocabulary, join
        )
