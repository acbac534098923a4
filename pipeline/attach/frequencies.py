"""How often the text uses listed words and phrases, however seldom."""

from collections.abc import Sequence

from pipeline.attach.cards import Word
from pipeline.attach.resources import Resources


def frequencies(words: Sequence[Word], resources: Resources) -> list[int]:
    lemmas = [resources.language.normalise(word.lemma) for word in words]
    resources.occurrences.search(lemmas)
    found = []
    for word, lemma in zip(words, lemmas, strict=True):
        # In tagged text, the uses with its part of speech.
        own = resources.frequency[resources.vocabulary.row(lemma, word.pos)]
        found.append(int(own) or resources.occurrences.counts.get(lemma, 0))
    return found
