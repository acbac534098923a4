"""How often the text uses listed words and phrases, however seldom."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pipeline.attach.cards import Word
from pipeline.attach.resources import Resources
from pipeline.text.corpus import Text
from pipeline.vectors.vocabulary import CHUNK, chunks


def frequencies(words: Sequence[Word], resources: Resources) -> list[int]:
    text, vocabulary = resources.vocabulary.text, resources.vocabulary
    numbers = {lemma: number for number, lemma in enumerate(text.lemmas)}
    lemmas = [resources.language.normalise(word.lemma) for word in words]
    phrases = {
        lemma: tuple(numbers.get(resources.base_form(part), -1) for part in lemma.split())
        for lemma in lemmas
        if " " in lemma and lemma not in numbers
    }
    phrase_counts = _count(set(phrases.values()), text)
    found = []
    for word, lemma in zip(words, lemmas, strict=True):
        if lemma in numbers:
            # In tagged text, the uses with its part of speech.
            own = resources.frequency[vocabulary.row(lemma, word.pos)]
            found.append(int(own or text.counts[numbers[lemma]]))
        else:
            found.append(phrase_counts[phrases.get(lemma, ())])
    return found


def _count(phrases: set[tuple[int, ...]], text: Text) -> Counter[tuple[int, ...]]:
    """Phrases are given as the numbers of their lemmas, with -1 for one that the text lacks."""
    phrases = {phrase for phrase in phrases if -1 not in phrase}
    counts: Counter[tuple[int, ...]] = Counter()
    if not phrases:
        return counts
    openings = np.array([phrase[0] * len(text.lemmas) + phrase[1] for phrase in phrases])
    sizes = {len(phrase) for phrase in phrases}
    for part in chunks(len(text.tokens), CHUNK):
        lemmas = text.lemma_of[text.tokens[part.start : part.stop + max(sizes)]].astype(np.int64)
        pairs = (lemmas[:-1] * len(text.lemmas) + lemmas[1:])[:CHUNK]
        for start in np.flatnonzero(np.isin(pairs, openings)):
            runs = {tuple(lemmas[start : start + size].tolist()) for size in sizes}
            counts.update(runs & phrases)
    return counts
