"""The vector spaces of a run. word2vec trains in the background while other work goes on."""

from concurrent import futures
from functools import cached_property
from pathlib import Path

import numpy as np

from pipeline.attach.settings import Settings
from pipeline.attach.threads import in_background
from pipeline.languages import Language
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.vectors import cache, counts
from pipeline.vectors.neighbours import centred
from pipeline.vectors.relatives import with_relatives
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.vectors.word2vec import (
    STAGE,
    Word2VecParameters,
    papers_parameters,
    usual_parameters,
    word2vec,
)

COUNTED = {"position": counts.by_position, "window": counts.by_window}
DIMENSIONS = 160  # of each of those


def parameters_for(settings: Settings, tokens: int) -> Word2VecParameters:
    if settings.method == "paper":
        return papers_parameters(tokens, settings.architecture != "cbow", settings.seed)
    return usual_parameters(tokens, settings.architecture == "skipgram", settings.seed)


class Embeddings:
    def __init__(
        self,
        vocabulary: Vocabulary,
        language: Language,
        settings: Settings,
        folder: Path,
        progress: Progress,
    ) -> None:
        self.vocabulary, self.folder, self.progress, self.seed = (
            vocabulary,
            folder,
            progress,
            settings.seed,
        )
        self.parameters = parameters_for(settings, len(vocabulary.text.tokens))
        stop_words = sorted(language.stop_words) if settings.drop_stop_words else []
        self.fingerprint = (vocabulary.fingerprint, self.parameters, stop_words)
        self._done = 0.0, 0.0
        self._trained = in_background(
            lambda: word2vec(vocabulary, self.parameters, folder, stop_words, self._note)
        )

    def _note(self, stage: str, done: float = 0, total: float = 0) -> None:
        self._done = done, total

    def trained(self) -> np.ndarray:
        """word2vec's own vectors, once ready. Like every space here: (rows + 1, dimensions)."""
        while not futures.wait([self._trained], timeout=0.2).done:
            self.progress(_(STAGE), *self._done)
        return self._trained.result()

    def wait(self) -> None:
        """For every space, before other threads ask: only the first may report progress."""
        self.joint  # noqa: B018
        self.trained()

    def counted(self, name: str) -> np.ndarray:
        def count() -> np.ndarray:
            self.progress(_("Counting contexts"), list(COUNTED).index(name), len(COUNTED))
            return centred(counts.reduce(COUNTED[name](self.vocabulary), DIMENSIONS, self.seed))

        path = cache.entry(self.folder, name, self.vocabulary.fingerprint, DIMENSIONS, self.seed)
        return cache.by_row(path, self.vocabulary, count)

    @cached_property
    def joint(self) -> np.ndarray:
        """All three spaces side by side."""

        def join() -> np.ndarray:
            return with_relatives(
                np.hstack([*map(self.counted, COUNTED), centred(self.trained())]), self.vocabulary
            )

        return cache.by_row(
            cache.entry(self.folder, "joint", self.fingerprint, DIMENSIONS), self.vocabulary, join
        )
