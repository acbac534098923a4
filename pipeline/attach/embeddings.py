"""The vector spaces of a run. They are made in the background while other work goes on."""

from concurrent import futures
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

COUNTED = {"position": counts.BY_POSITION, "window": counts.BY_WINDOW}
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
        self._joined: futures.Future[np.ndarray] | None = None
        self._trained = in_background(
            lambda: word2vec(vocabulary, self.parameters, folder, stop_words, self._note)
        )

    def _note(self, stage: str, done: float = 0, total: float = 0) -> None:
        self._done = done, total

    def _result(self, work: futures.Future[np.ndarray]) -> np.ndarray:
        while not futures.wait([work], timeout=0.2).done:
            self.progress(_(STAGE), *self._done)
        return work.result()

    def trained(self) -> np.ndarray:
        """word2vec's own vectors, once ready. Like every space here: (rows + 1, dimensions)."""
        return self._result(self._trained)

    def start_joining(self) -> None:
        """Count contexts in the background too, while the wordnet is read."""
        self._joined = self._joined or in_background(self._join)

    def wait(self) -> None:
        """For every space, before other threads ask: only the first may report progress."""
        self.joint  # noqa: B018
        self.trained()

    def counted(self, name: str) -> np.ndarray:
        self.progress(_("Counting contexts"), list(COUNTED).index(name), len(COUNTED))
        return self._counted(name)

    def _counted(self, name: str) -> np.ndarray:
        def count() -> np.ndarray:
            vectors = counts.count_vectors(self.vocabulary, COUNTED[name], DIMENSIONS, self.seed)
            return centred(vectors)

        path = cache.entry(self.folder, name, self.vocabulary.fingerprint, DIMENSIONS, self.seed)
        return cache.by_row(path, self.vocabulary, count)

    @property
    def joint(self) -> np.ndarray:
        """All three spaces side by side."""
        self.start_joining()
        assert self._joined
        return self._result(self._joined)

    def _join(self) -> np.ndarray:
        def join() -> np.ndarray:
            spaces = np.hstack([*map(self._counted, COUNTED), centred(self._trained.result())])
            return with_relatives(spaces, self.vocabulary)

        path = cache.entry(self.folder, "joint", self.fingerprint, DIMENSIONS)
        return cache.by_row(path, self.vocabulary, join)
