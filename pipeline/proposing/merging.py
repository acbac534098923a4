"""One card a word, and one order of the cards, from what all the proposers found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pipeline.attach.cards import PLACES_PER_RELATION, Card, Place, Word
from pipeline.attach.choosing import identity
from pipeline.languages import Language
from pipeline.proposing.inputs import Inputs

SURE = 0.3  # a pair this likely goes before the paper's raw scores
LEADING_CONCEPTS, LEADING_OTHERS = 5, 3  # so that a card's first screen has some of each
# The least share of words taken to have no concept in the pivot, and the number of synsets that a
# wordnet needs before its own share counts for as much as an even guess.
LEAST_OWN_SHARE, EVEN_GUESS = 0.05, 10


def ranker_is_active(cards: Sequence[Card]) -> bool:
    first_places = [card.places[0] for card in cards if card.places]
    return 2 * sum(place.calibrated for place in first_places) > len(first_places)


def merge(ranked: Sequence[Card], raw: Iterable[Card], language: Language) -> list[Card]:
    """The ranker's cards with those of patterns and similar words, which have raw scores.

    An active ranker's order stands, and its calibrated places stay first on every card.
    """
    added: dict[object, Card] = {}
    for card in sorted(raw, key=sureness, reverse=True):
        first = added.setdefault(identity(card.word, language), replace(card, places=[]))
        first.places = sorted(first.places + card.places, key=lambda place: -place.confidence)
    own: dict[object, Card] = {}
    for card in sorted(ranked, key=sureness, reverse=True):
        own[identity(card.word, language)] = card
    order = [*own, *added] if ranker_is_active(ranked) else [*added, *own]
    cards = []
    for key in dict.fromkeys(order):
        card = own.get(key) or replace(added[key], places=[])
        if key in added:
            card = replace(card, places=_together(card.places, added[key].places))
        cards.append(card)
    return cards


def sureness(card: Card) -> tuple[bool, bool, float]:
    """A raw score cannot be compared with a probability, so those cards follow the others."""
    calibrated = [place for place in card.places if place.calibrated]
    places = [place for place in calibrated or card.places if place.relation != "hyponym"]
    best = max((place.confidence for place in places), default=0)
    return bool(calibrated), bool(card.places), best * card.priority


def _together(ranked: list[Place], raw: list[Place]) -> list[Place]:
    calibrated = [place for place in ranked if place.calibrated]
    by_paper = [place for place in ranked if not place.calibrated]
    sure = sum(place.confidence >= SURE for place in raw)
    places: dict[tuple[str, str], Place] = {}
    counts: Counter[str] = Counter()
    for place in [*calibrated, *raw[:sure], *by_paper, *raw[sure:]]:
        key = place.relation, place.target
        if old := places.get(key):
            kinds = {reason.kind for reason in old.reasons}
            further = tuple(reason for reason in place.reasons if reason.kind not in kinds)
            pattern = old.pattern or place.pattern
            places[key] = replace(old, reasons=old.reasons + further, pattern=pattern)
        elif counts[place.relation] < PLACES_PER_RELATION:
            places[key] = place
            counts[place.relation] += 1
    return list(places.values())


def with_concepts(
    cards: Sequence[Card], concepts: Mapping[Word, list[Place]], inputs: Inputs
) -> list[Card]:
    """Surest first. The concept ranker alone speaks for joining a synset that is linked."""
    assert inputs.translating
    links = inputs.translating.links
    with_words = [id for id, node in inputs.graph.synsets.items() if node.lemmas]
    unlinked = sum(id not in links for id in with_words)
    own_share = (unlinked + EVEN_GUESS / 2) / (len(with_words) + EVEN_GUESS)
    own_share = max(own_share, LEAST_OWN_SHARE)
    merged = []
    for card in cards:
        if card.word in concepts:
            others = [p for p in card.places if p.relation != "synonym" or p.target not in links]
            card = replace(card, places=_interleaved(concepts[card.word], others, own_share))
        merged.append(card)

    def by_first_place(card: Card) -> tuple[bool, float]:
        """Cards with raw scores alone keep their order."""
        if card.places and card.places[0].calibrated:
            return True, card.places[0].confidence * card.priority
        return False, 0

    return sorted(merged, key=by_first_place, reverse=True)


def _interleaved(concepts: list[Place], others: list[Place], own_share: float) -> list[Place]:
    """Likeliest action first.

    A synset of the language's own is the thing to make only if no concept fits. How often that is
    so, the wordnet shows by its `own_share` of synsets that have no link.
    """
    synonyms = [place for place in others if place.relation == "synonym" and place.calibrated]
    others = [place for place in others if place not in synonyms]
    joining = sorted(concepts + synonyms, key=lambda place: -place.confidence)
    none_fits = max(1 - sum(place.confidence for place in concepts), 0)
    rival = own_share * none_fits * min(others[0].confidence, 1) if others else 0
    leading = sum(place.confidence >= rival for place in joining[:LEADING_CONCEPTS])
    return joining[:leading] + others[:LEADING_OTHERS] + joining[leading:] + others[LEADING_OTHERS:]


def without_ruled(cards: Sequence[Card], inputs: Inputs) -> list[Card]:
    """Less the places that have a verdict or score under the cut-off. Empty cards come last."""
    ruled = defaultdict(set)
    for verdict in inputs.verdicts:
        ruled[identity(verdict.word, inputs.language)].add((verdict.relation, verdict.target))
    kept = []
    for card in cards:
        closed = ruled.get(identity(card.word, inputs.language), ())
        places = [
            place
            for place in card.places
            if place.confidence >= inputs.settings.cutoff
            and (place.relation, place.target) not in closed
        ]
        kept.append(replace(card, places=places))
    return sorted(kept, key=lambda card: not card.places)
