"""Bacha's Algorithm 4: a text's frequent base forms, each with its nearest words to tick as synonyms."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pipeline.attach.cards import Card, Place, Reason, Word
from pipeline.bootstrap.lexicon import Lexicon
from pipeline.patterns.tokens import MODIFIER, NOUN, VERB, Reader
from pipeline.patterns.usage import SAMPLE
from pipeline.vectors.space import Space

PARTS_OF_SPEECH = {NOUN: "n", VERB: "v", MODIFIER: "a"}
NEIGHBOURS = 6
POOL = 20_000  # base forms among which neighbours are sought
LEAST_USES, COMMON = 5, 5000
SYNONYM_SHARE = 0.3  # even the nearest word is more often a sister or an opposite


def frequent_cards(
    reader: Reader, space: Space, lexicon: Lexicon, words: Sequence[Word] | None, most: int
) -> list[Card]:
    """For `words`, or else for the `most` commonest base forms that the wordnet lacks."""
    pos_of = dict(islice(base_forms(reader), POOL))
    frequency = dict(zip(reader.text.lemmas, reader.text.counts.tolist(), strict=True))
    if words is None:
        lacking = [lemma for lemma in pos_of if not lexicon.synsets(lemma)][:most]
        words = [Word(reader.text.spelling(lemma, pos_of[lemma])) for lemma in lacking]
    keys = [lexicon.normalise(word.lemma) for word in words]
    nearest = space.nearest(keys, 5 * NEIGHBOURS, among=list(pos_of))
    cards = []
    for word, key in zip(words, keys, strict=True):
        pos = word.pos or pos_of.get(key, "n")
        # A rare neighbour is often a misspelling, so it counts for less.
        alike = [
            (cosine * (1 + commonness(frequency[other])) / 2, other)
            for other, cosine in nearest.get(key, [])
        ]
        alike = sorted(
            (near for near in alike if near[0] > 0 and pos_of[near[1]] == pos), reverse=True
        )
        places: dict[str, Place] = {}
        for score, other in alike[:NEIGHBOURS]:
            spelled = reader.text.spelling(other, pos)
            target = lexicon.targets(spelled, pos)[0][0]
            reasons = (Reason("similar", (spelled,)),)
            places.setdefault(
                target, Place("synonym", target, SYNONYM_SHARE * score, reasons, calibrated=False)
            )
        uses = frequency.get(key, 0)
        cards.append(
            Card(Word(word.lemma, pos, word.gloss), uses, list(places.values()), commonness(uses))
        )
    return cards


def base_forms(reader: Reader) -> Iterator[tuple[str, str]]:
    """The lemmas that look like a dictionary's headwords, commonest first, each with its likeliest part of speech."""
    text, (upper, total) = reader.text, reader.usage.capitals
    by_use = np.argsort(np.bincount(text.tokens[:SAMPLE], minlength=len(text.forms)), kind="stable")
    commonest_type = np.zeros(len(text.lemmas), np.int64)
    commonest_type[text.lemma_of[by_use]] = by_use
    for number in np.argsort(-text.counts, kind="stable").tolist():
        lemma, tag = text.lemmas[number], str(text.tags[commonest_type[number]])
        if text.counts[number] < LEAST_USES:
            return
        if not text.is_word[number] or len(lemma) < 2 or lemma in reader.language.stop_words:
            continue
        if tag:
            if tag in "nvar":
                yield lemma, tag
        elif not (reader.capitals_mark_names and upper[number] > total[number] / 2):
            kind = reader.common(lemma, lemma, lemma, number).kind
            if lemma not in reader.grammar.conjunctions and not reader.looks_inflected(lemma, kind):
                yield lemma, PARTS_OF_SPEECH[kind]


def commonness(uses: int) -> float:
    """From 0 to 1. It brings the words that a wordnet needs most to the front of the queue."""
    return min(math.log1p(uses) / math.log(COMMON), 1)
