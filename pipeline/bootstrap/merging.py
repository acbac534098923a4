"""One card a word, from the ranker's cards and those that need no wordnet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pipeline.attach.cards import PIVOT, PLACES_PER_RELATION, Card, Place
from pipeline.attach.choosing import identity
from pipeline.languages import Language

SURE = 0.3  # a pair or translation this likely goes before the paper's raw scores
BEFORE_TRANSLATIONS = 3  # of the ranker's places, so that the translations are still in sight


def ranker_is_active(cards: Sequence[Card]) -> bool:
    first_places = [card.places[0] for card in cards if card.places]
    return 2 * sum(place.calibrated for place in first_places) > len(first_places)


def merge(
    ranked: Sequence[Card], extra: Iterable[Card], language: Language, only_extra: bool = False
) -> list[Card]:
    """The queue. An active ranker's order stands, and its calibrated places stay first on every card.

    `only_extra` leaves out the new words that `ranked` alone has.
    """
    added: dict[tuple[str, str], Card] = {}
    for card in sorted(extra, key=_sureness, reverse=True):
        first = added.setdefault(identity(card.word, language), replace(card, places=[]))
        first.places = sorted(first.places + card.places, key=lambda place: -place.confidence)
    own = {identity(card.word, language): card for card in ranked}
    kept = [key for key, card in own.items() if card.word.synset or not only_extra]
    order = [*kept, *added] if ranker_is_active(ranked) else [*added, *kept]
    cards = []
    for key in dict.fromkeys(order):
        if key in added:
            card = own.get(key) or replace(added[key], places=[])
            cards.append(replace(card, places=_together(card.places, added[key].places)))
        else:
            cards.append(own[key])
    return sorted(cards, key=lambda card: not card.places)


def _sureness(card: Card) -> float:
    return card.worth * max((place.confidence for place in card.places), default=0)


def _together(ranked: list[Place], extra: list[Place]) -> list[Place]:
    calibrated, raw = (
        [place for place in ranked if place.calibrated == wanted] for wanted in (True, False)
    )
    if any(place.target.startswith(PIVOT) for place in extra):
        calibrated = calibrated[:BEFORE_TRANSLATIONS]
    sure = sum(place.confidence >= SURE for place in extra)
    places: dict[tuple[str, str], Place] = {}
    counts: Counter[str] = Counter()
    for place in [*calibrated, *extra[:sure], *raw, *extra[sure:]]:
        key = place.relation, place.target
        if old := places.get(key):
            kinds = {reason.kind for reason in old.reasons}
            reasons = old.reasons + tuple(
                reason for reason in place.reasons if reason.kind not in kinds
            )
            places[key] = replace(old, reasons=reasons, pattern=old.pattern or place.pattern)
        elif counts[place.relation] < PLACES_PER_RELATION:
            places[key] = place
            counts[place.relation] += 1
    return list(places.values())
