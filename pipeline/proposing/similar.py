"""Bacha's Algorithm 4: a text's frequent base forms, with near words to tick as synonyms."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pipeline.attach.cards import Card, Place, Reason, Word
from pipeline.proposing.models import Models

NEIGHBOURS = 6
COMMON = 5000  # uses, past which a word counts as no commoner
SYNONYM_SHARE = 0.3  # even the nearest word is more often a sister or an opposite


def similar_cards(words: Sequence[Word] | None, models: Models) -> list[Card]:
    """For `words`, or else for the commonest base forms that the wordnet lacks."""
    inputs, senses, text = models.inputs, models.senses, models.inputs.text
    assert text
    pos_of = models.headwords
    frequency = models.frequency
    if words is None:
        most = inputs.settings.max_words + len(inputs.leave_out) + len(inputs.junk)
        lacking = [lemma for lemma in pos_of if not senses.synsets(lemma)][:most]
        words = [Word(text.spelling(lemma, pos_of[lemma])) for lemma in lacking]
    keys = [senses.normalise(word.lemma) for word in words]
    nearest = models.space.nearest(keys, 5 * NEIGHBOURS, among=list(pos_of))
    cards = []
    for word, key in zip(words, keys, strict=True):
        pos = word.pos or pos_of.get(key, "n")
        alike = []
        for other, cosine in nearest.get(key, []):
            if cosine > 0 and pos_of[other] == pos:
                # A rare neighbour is often a misspelling, so it counts for less.
                alike.append((cosine * (1 + commonness(frequency[other])) / 2, other))
        places: dict[str, Place] = {}
        for score, other in sorted(alike, reverse=True)[:NEIGHBOURS]:
            spelled = text.spelling(other, pos)
            target, _ = senses.targets(spelled, pos)[0]
            reasons = (Reason("similar", (spelled,)),)
            place = Place("synonym", target, SYNONYM_SHARE * score, reasons, calibrated=False)
            places.setdefault(target, place)
        uses = frequency.get(key, 0)
        cards.append(Card(replace(word, pos=pos), uses, list(places.values()), commonness(uses)))
    return cards


def commonness(uses: int) -> float:
    """From 0 to 1. It brings the words that a wordnet needs most to the front of the queue."""
    return min(math.log1p(uses) / math.log(COMMON), 1)
