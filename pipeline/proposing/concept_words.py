"""A concept's words.

The concept ranker says how likely a word is to mean a concept. Asked the other way round, the
usual word should come first, so two more things are weighed with that.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from pipeline.concepts.ranker import RankedWord
from pipeline.dictionaries.records import DictionarySense
from pipeline.progress import Progress, silent
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.text.normalise import normalise

# A logistic regression, fitted on 900 synsets that were taken out of the Norwegian Wordnet.
RANKER_WEIGHT = 0.42  # of the ranker's log-odds
FIRST_LEMMA_WEIGHT = 1.22  # if the word translates the concept's first lemma
RARITY_WEIGHT = -0.36  # of the log of how many times commoner the commonest rival is
INTERCEPT = -0.31
WORDS_WEIGHED = 15
# By the ranker. A fainter word takes longer to read than it is worth.
LEAST_PROBABILITY, MOST_PROBABILITY = 0.005, 0.999
COPULAS = ("be ", "to be ")


def words_for(
    inputs: Inputs, concepts: Sequence[str], progress: Progress = silent
) -> list[list[RankedWord]]:
    """For each of the pivot's ids, its likeliest words, best first."""
    assert inputs.translating
    dictionary = [*inputs.translating.dictionary, *_as_adjectives(inputs.translating.dictionary)]
    translating = replace(inputs.translating, dictionary=dictionary)
    models = Models(replace(inputs, translating=translating), progress)
    translations: dict[str, set[str]] = defaultdict(set)
    for sense in dictionary:
        translations[sense.lemma].update(normalise(word) for word in sense.translations)

    ranked = models.concept_ranker.words_for(concepts, WORDS_WEIGHED)
    found = []
    for concept, rivals in zip(concepts, ranked, strict=True):
        lemmas = translating.pivot.synsets[concept].lemmas
        first = normalise(lemmas[0]) if lemmas else ""
        uses = [models.frequency.get(inputs.language.normalise(one.lemma), 0) for one in rivals]
        words = []
        for word, count in zip(rivals, uses, strict=True):
            if word.probability < LEAST_PROBABILITY:
                continue
            score = INTERCEPT + RANKER_WEIGHT * logit(min(word.probability, MOST_PROBABILITY))
            if translations[word.lemma] & {first, f"to {first}"}:
                score += FIRST_LEMMA_WEIGHT
            score += RARITY_WEIGHT * (np.log1p(max(uses)) - np.log1p(count))
            words.append(word._replace(probability=float(expit(score))))
        found.append(sorted(words, key=lambda word: -word.probability))
    return found


def _as_adjectives(dictionary: Sequence[DictionarySense]) -> Iterator[DictionarySense]:
    """Many languages have a verb, "be slow", where the pivot has an adjective."""
    for sense in dictionary:
        stative = [word for word in sense.translations if word.startswith(COPULAS)]
        if sense.pos == "v" and stative:
            qualities = tuple(word.partition("be ")[2] for word in stative)
            yield sense._replace(pos="a", translations=qualities)
