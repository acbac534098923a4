"""From matches to pairs: each hyponym and hypernym once, with every sentence that speaks for it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from pipeline.patterns.matching import Match
from pipeline.patterns.phrases import Term
from pipeline.text.normalise import normalise
from pipeline.vectors.space import Space


@dataclass(frozen=True, slots=True)
class Sighting:
    match: Match
    item: Term

    @property
    def strength(self) -> float:
        """The chance that this sentence alone means the pair: the pattern's trust, less each doubt about a phrase."""
        match, item, hypernym = self.match, self.item, self.match.hypernym
        doubts = (
            (not item.bounded, 0.7),
            (item.trimmed, 0.5),
            (not hypernym.bounded, 0.9),
            (match.skipped > 0, 0.6),
            (
                2 * sum(other.name == item.name for other in match.hyponyms) <= len(match.hyponyms),
                0.5,
            ),
            (item.inflected or hypernym.inflected, 0.5),
            (not hypernym.plural and (item.plural or item.name or len(match.hyponyms) > 1), 0.6),
        )
        strength = match.pattern.trust
        for present, factor in doubts:
            strength *= factor if present else 1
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
        """The chance that at least one sighting is right. A pattern's repeats count for less: so do its errors."""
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
    """Bacha's Algorithm 3: an item stays if its mean cosine to the rest of its list is above 0, or cannot be had."""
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
