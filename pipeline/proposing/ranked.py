"""Places in the wordnet's own hierarchy, from the ranker or by the paper's method."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.attach.cards import Card, Place, Word
from pipeline.attach.placing import by_paper
from pipeline.proposing.models import Models


def ranked_cards(cards: Sequence[Card], models: Models) -> list[Card]:
    """The same cards, with places."""
    resources = models.resources
    places: dict[Word, list[Place]] = {}
    all_words = [card.word for card in cards]
    for pos, taxonomy in models.taxonomies.items():
        words = [word for word in all_words if word.pos == pos]
        if not resources or not words or not taxonomy.present.any():
            continue
        if resources.settings.method == "paper":
            found = list(by_paper(words, taxonomy, resources, models.progress))
        else:
            found = models.attacher(pos, all_words).place(words)
        places.update(zip(words, found, strict=True))
    return [replace(card, places=places.get(card.word, [])) for card in cards]
