"""What a project's text says of its words."""

from collections.abc import Iterator, Mapping

import numpy as np

from pipeline.attach.resources import Resources
from pipeline.vectors.space import EMPTY, LEAST_WORDS, Space


class Usage:
    """`resources` is None where there is no text, or too little for vectors."""

    def __init__(self, frequency: Mapping[str, int], resources: Resources | None = None) -> None:
        self.frequency, self.resources, self.space = frequency, resources, EMPTY
        if resources and resources.vocabulary.is_word.sum() >= LEAST_WORDS:
            # The hypernym ranker's vectors, shared and not copied. A lemma has its commonest row.
            self.space = Space(resources.vocabulary.lemmas, resources.embeddings.joint)
            self.space.row = resources.vocabulary.any_row

    def common_words(self) -> Iterator[str]:
        """Commonest first, as the text spells them."""
        if not self.resources:
            return
        vocabulary = self.resources.vocabulary
        lemmas = (vocabulary.lemmas[row] for row in np.flatnonzero(vocabulary.is_word))
        for lemma in dict.fromkeys(lemmas):
            if lemma not in self.resources.language.stop_words:
                yield vocabulary.text.spelling(lemma)
