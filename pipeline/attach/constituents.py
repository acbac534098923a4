"""The single words that compounds and phrases are built of, and what each of them means."""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.glosses import Glosses
from pipeline.attach.other_classes import OtherClasses
from pipeline.attach.resources import Resources
from pipeline.vectors.relatives import ends

# What the wordnet says of a word weighs as much as so many of its uses in the text.
WORTH_IN_USES = 30
SYNONYMS_WEIGHT = 0.5  # beside its glosses
TELLING_WORDS = 24  # of all that is said of it


class Constituents:
    """The text's words, and those of the other parts of speech: "alveolar" may be in no text."""

    def __init__(self, others: OtherClasses, resources: Resources) -> None:
        self._base_form = resources.base_form
        words = list(dict.fromkeys([*others.words, *resources.vocabulary.lemmas]))
        self.numbers = {word: number for number, word in enumerate(words)}
        rows = resources.vocabulary.any_rows([*words, ""])
        shape = len(rows), len(resources.weight)
        own = mx.matrix(np.arange(len(rows)), rows, shape, resources.weight[rows])

        glosses = Glosses([node.gloss for node in others.nodes], resources.base_form)
        defining = mx.shares(resources.gloss_parts(glosses)).sqrt()
        defining = mx.scale_rows(defining, 1 / np.sqrt(np.maximum(defining.sum(axis=1), 1)))
        synonyms = mx.shares(others.members @ own[: len(others.words)])
        said = mx.shares(others.senses) @ (defining + SYNONYMS_WEIGHT * synonyms)
        said = mx.strongest(said, TELLING_WORDS)
        said.resize(shape)
        need = WORTH_IN_USES / (WORTH_IN_USES + resources.frequency[rows])
        # (words + 1, rows + 1), the last for a word that is unknown
        self.meanings = own + mx.scale_rows(said, need)

    def number(self, word: str) -> int:
        """That of the word itself, of its base form, or of what it ends in."""
        if word and word not in self.numbers:
            word = self._base_form(word)
        if word and word not in self.numbers:
            word = ends(word, self.numbers)[0]
        return self.numbers.get(word, len(self.numbers))
