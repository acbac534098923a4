"""How often the text uses listed words and phrases, however seldom."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from pipeline.attach.cards import Word
from pipeline.attach.resources import Resources


def frequencies(words: Sequence[Word], resources: Resources) -> list[int]:
    lemmas = [resources.language.normalise(word.lemma) for word in words]
    # In tagged text, a row has the uses with one part of speech.
    rows = map(resources.vocabulary.row, lemmas, (word.pos for word in words))
    by_row = resources.frequency[np.fromiter(rows, int)].astype(int)
    resources.occurrences.search(compress(lemmas, by_row == 0))
    searched = resources.occurrences.counts
    return [
        own or searched.get(lemma, 0) for lemma, own in zip(lemmas, by_row.tolist(), strict=True)
    ]
