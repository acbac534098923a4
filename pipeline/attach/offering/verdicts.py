"""What the verdicts "too rare" and "compositional" say of the words that are still to come."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from pipeline.attach.cards import Card, Word
from pipeline.attach.frequencies import frequencies
from pipeline.attach.resources import Resources
from pipeline.attach.structure import head_and_modifiers

RARE, COMPOSITIONAL = "rare", "compositional"
# Each rate of acceptance starts as if so many words had been accepted. One "young boy" says much
# of "young", less of "boy", and little of phrases at large. These are rules of thumb.
RARE_PRIOR = 3
PART_PRIORS = {"modifier": 0.7, "head": 3, "any phrase": 25}


def acceptance(
    cards: Sequence[Card],
    junk: Mapping[Word, str],
    accepted: Collection[Word],
    resources: Resources,
) -> np.ndarray:
    """For each card, the chance that it escapes both verdicts."""
    rare = [word for word, kind in junk.items() if kind == RARE]
    compositional = [word for word, kind in junk.items() if kind == COMPOSITIONAL]
    chances = np.ones(len(cards))
    if rare:
        chances *= _common_enough(cards, rare, list(accepted), resources)
    if compositional:
        chances *= _more_than_its_parts(cards, compositional, list(accepted), resources)
    return chances


def _common_enough(
    cards: Sequence[Card], rare: list[Word], accepted: list[Word], resources: Resources
) -> np.ndarray:
    """Against a card: commoner words that were too rare. For it: rarer ones that were accepted."""
    uses = [card.frequency for card in cards]
    against = len(rare) - np.searchsorted(sorted(frequencies(rare, resources)), uses)
    in_text = sorted(count for count in frequencies(accepted, resources) if count)
    support = np.searchsorted(in_text, uses, side="right") + RARE_PRIOR
    return support / (support + against)


def _more_than_its_parts(
    cards: Sequence[Card], compositional: list[Word], accepted: list[Word], resources: Resources
) -> np.ndarray:
    against, support = (
        Counter(part for parts in _parts(words, resources) for part in parts)
        for words in (compositional, accepted)
    )
    chances = np.ones(len(cards))
    for number, parts in enumerate(_parts([card.word for card in cards], resources)):
        for role, word in parts:
            in_favour = support[role, word] + PART_PRIORS[role]
            chances[number] *= in_favour / (in_favour + against[role, word])
    return chances


def _parts(words: list[Word], resources: Resources) -> list[list[tuple[str, str]]]:
    """Of each phrase or compound, with their roles."""
    lemmas = [resources.language.normalise(word.lemma) for word in words]
    found = []
    for lemma in lemmas:
        head, modifiers = head_and_modifiers(
            lemma, resources.language, resources.vocabulary.any_row
        )
        parts = [("head", head), ("modifier", modifiers[0])] if head and modifiers else []
        found.append(parts + [("any phrase", "")] * (" " in lemma))
    return found
