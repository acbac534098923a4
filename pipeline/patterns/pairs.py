"""From matches to pairs: each hyponym and hypernym once, with every sentence that speaks for it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from pipeline.patterns.matching import Match
from pipeline.patterns.phrases import Term
from pipeline.text.normalise import normalise
from pipeline.vectors.space import Space

# What is left of a pattern's trust under each doubt.
DOUBT_FACTORS = {
    "item may go on": 0.7,
    "item was trimmed": 0.5,
    "hypernym may go on": 0.9,
    "words were skipped": 0.6,
    "name among nouns, or noun among names": 0.5,
    "no base form": 0.5,
    "singular hypernym": 0.6,
}


@dataclass(frozen=True, slots=True)
class Sighting:
    match: Match
    item: Term

    @property
    def strength(self) -> float:
        """The chance that this sentence means the pair: the pattern's trust, less each doubt."""
        match, item, hypernym = self.match, self.item, self.match.hypernym
        alike = sum(other.name == item.name for other in match.hyponyms)
        needs_plural = item.plural or item.name or len(match.hyponyms) > 1
        doubts = {
            "item may go on": not item.bounded,
            "item was trimmed": item.trimmed,
            "hypernym may go on": not hypernym.bounded,
            "words were skipped": match.skipped > 0,
            "name among nouns, or noun among names": 2 * alike <= len(match.hyponyms),
            "no base form": item.inflected or hypernym.inflected,
            "singular hypernym": needs_plural and not hypernym.plural,
        }
        strength = match.pattern.trust
        for doubt, present in doubts.items():
            if present:
                strength *= DOUBT_FACTORS[doubt]
        return strength


@dataclass
class Pair:
    sightings: list[Sighting] = field(default_factory=list)
    confidence: float = 0.0

    @cached_property
    def best(self) -> Sighting:
        return max(self.sightings, key=lambda sighting: sighting.strength)

    @property
    def hyponym(self) -> str:
        return self.best.item.lemma

    @property
    def hypernym(self) -> str:
        return self.best.match.hypernym.lemma

    @property
    def instance(self) -> bool:
        return self.best.item.name

    @cached_property
    def support(self) -> float:
        """The chance that some sighting is right. A pattern's repeats count for less."""
        repeats: Counter[str] = Counter()
        doubt = 1.0
        for sighting in sorted(self.sightings, key=lambda sighting: -sighting.strength):
            repeats[sighting.match.pattern.name] += 1
            doubt *= 1 - sighting.strength / repeats[sighting.match.pattern.name]
        return 1 - doubt


def gather(matches: Iterable[Match]) -> list[Pair]:
    pairs: dict[tuple[str, str], Pair] = {}
    for match in matches:
        for item in match.hyponyms:
            pairs.setdefault(
                (normalise(item.lemma), match.hypernym.lemma), Pair()
            ).sightings.append(Sighting(match, item))
    return list(pairs.values())


def similar_items(matches: Iterable[Match], space: Space) -> list[Match]:
    """Bacha's Algorithm 3: an item goes if its mean cosine to the rest of its list is 0 or less."""
    kept = []
    for match in matches:
        items = tuple(
            item
            for item in match.hyponyms
            if (cosine := likeness(item, match, space)) is None or cosine > 0
        )
        if items:
            kept.append(Match(match.pattern, match.sentence, match.hypernym, items, match.skipped))
    return kept


def likeness(item: Term, match: Match, space: Space) -> float | None:
    cosines = [space.cosine(item.head, other.head) for other in match.hyponyms if other is not item]
    known = [cosine for cosine in cosines if cosine is not None]
    return sum(known) / len(known) if known else None
