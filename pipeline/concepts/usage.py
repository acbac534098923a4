"""What a project's text says of its words."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach.resources import Resources
from pipeline.text.corpus import Text
from pipeline.vectors.space import EMPTY, LEAST_WORDS, Space


class Usage:
    """Empty without a text. Without `resources`, the text is too small for vectors."""

    def __init__(self, text: Text | None = None, resources: Resources | None = None) -> None:
        self.text, self.space = text, EMPTY
        self.frequency = dict(zip(text.lemmas, text.counts.tolist(), strict=True)) if text else {}
        self._common: list[str] = []
        if resources and resources.vocabulary.is_word.sum() >= LEAST_WORDS:
            vocabulary = resources.vocabulary
            # The ranker's vectors, shared and not copied. A lemma has its commonest row.
            self.space = Space(vocabulary.lemmas, resources.embeddings.joint)
            self.space.row = vocabulary.any_row
            stop_words = resources.language.stop_words
            words = (vocabulary.lemmas[row] for row in np.flatnonzero(vocabulary.is_word))
            self._common = [word for word in dict.fromkeys(words) if word not in stop_words]

    def common_words(self) -> Iterator[str]:
        """Commonest first."""
        return iter(self._common)

    def spelling(self, lemma: str) -> str:
        return self.text.spelling(lemma, "") if self.text else lemma
