"""The cards of a run that was given no list."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from pipeline.attach.cards import Card, Word
from pipeline.attach.offering import verdicts
from pipeline.attach.offering.lemmas import LemmaProbability
from pipeline.attach.offering.terms import terms
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy


def new_words(
    taxonomies: dict[str, Taxonomy],
    resources: Resources,
    decided: Collection[Word],
    junk: Collection[Word],
) -> list[Card]:
    """The text's words and terms, each with a priority. `junk` may map words to kinds of junk."""
    kinds = junk if isinstance(junk, Mapping) else dict.fromkeys(junk, "")
    # A word that is too rare is a word all the same.
    no_lemmas = [word for word, kind in kinds.items() if kind != verdicts.RARE]
    lemmas = LemmaProbability(resources, taxonomies, no_lemmas)
    cards = [*lemmas.words(), *terms(resources, lemmas)]
    accepted = [
        word
        for word in decided
        if not word.synset
        and word.pos in taxonomies
        and taxonomies[word.pos].inventory.find(word.lemma) is not None
    ]
    chances = verdicts.acceptance(cards, kinds, accepted, resources).tolist()
    return [
        replace(card, priority=card.priority * chance)
        for card, chance in zip(cards, chances, strict=True)
    ]
