"""Which words get a card: those on the user's list, or else those worth adding."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from pipeline.attach.cards import Card, Word
from pipeline.attach.frequencies import frequencies
from pipeline.attach.offering.cards import new_words
from pipeline.attach.offering.lemmas import LemmaProbability
from pipeline.attach.offering.orphans import orphans
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.languages import Language
from pipeline.text.normalise import is_pointed, normalise


def identity(word: Word, language: Language) -> tuple[str, str, str]:
    if word.synset:
        return "", word.synset, ""
    key = normalise(word.lemma) if is_pointed(word.lemma) else language.normalise(word.lemma)
    return key, word.pos, word.sense


def choose(
    words: Sequence[Word] | None,
    taxonomies: dict[str, Taxonomy],
    resources: Resources,
    leave_out: Collection[Word],
    junk: Collection[Word],
) -> tuple[list[Card], list[Word]]:
    """Cards with no places yet, and the listed words that the wordnet has already."""
    language, most = resources.language, resources.settings.max_words
    closed = {identity(word, language) for word in (*leave_out, *junk)}

    def still_open(cards: Iterable[Card]) -> list[Card]:
        distinct: dict[tuple[str, str, str], Card] = {}
        for card in cards:
            distinct.setdefault(identity(card.word, language), card)
        return [
            card
            for key, card in distinct.items()
            if key not in closed and (key[0], "", "") not in closed
        ]

    if words is None:
        offered = still_open(new_words(taxonomies, resources, leave_out, junk))
        offered.sort(key=lambda card: -card.priority * np.log(card.frequency + 1) ** 0.5)
        unplaced = still_open(
            card for taxonomy in taxonomies.values() for card in orphans(taxonomy, resources)
        )
        unplaced.sort(key=lambda card: -card.priority * card.frequency)
        return offered[:most] + unplaced[:most], []
    guess = LemmaProbability(resources, taxonomies, ()).part_of_speech
    listed, known = [], []
    for word in words:
        classes = [pos for pos in word.pos or taxonomies if pos in taxonomies]
        found = [pos for pos in classes if taxonomies[pos].inventory.has(word.lemma)]
        if found and not word.synset and not word.sense:
            known.append(replace(word, pos=found[0]))
        else:
            listed.append(word if word.pos else replace(word, pos=guess(word.lemma)))
    return still_open(map(Card, listed, frequencies(listed, resources))), known
