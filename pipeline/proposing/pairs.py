"""The pairs that patterns find, as cards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.attach.cards import PLACES_PER_RELATION, Card, Place, Reason, Relation, Word
from pipeline.patterns.extraction import Found
from pipeline.proposing.models import Models
from pipeline.proposing.senses import SenseLookup
from pipeline.proposing.similar import commonness
from pipeline.text.corpus import Text

LEAST_CONFIDENCE = 0.05
NAME_PRIORITY = 0.2  # lists in news are mostly of names; a wordnet needs its common nouns first
RARE_PRIORITY = 0.3  # of a word that is used once, where the commonest have 1
BESIDE_THE_RANKER = 200  # new words at most


def pair_cards(words: Sequence[Word] | None, is_young: bool, models: Models) -> list[Card]:
    """For `words`, or else for those best worth a look. Only a young wordnet gets every pattern."""
    inputs, senses, text = models.inputs, models.senses, models.inputs.text
    assert text
    most = inputs.settings.max_words + len(inputs.leave_out) + len(inputs.junk)
    if not is_young:
        most = min(most, BESIDE_THE_RANKER)
    listed = defaultdict(list)
    for word in words or ():
        if word.pos in ("", "n"):
            listed[senses.normalise(word.lemma)].append(replace(word, pos="n"))

    def uses(pair: Found) -> int:
        return models.frequency.get(senses.normalise(pair.hyponym), 0)

    def priority(pair: Found) -> float:
        by_uses = RARE_PRIORITY + (1 - RARE_PRIORITY) * commonness(uses(pair))
        return by_uses * NAME_PRIORITY if pair.instance else by_uses

    pairs = models.all_pairs if is_young else models.listed_pairs
    pairs = [pair for pair in pairs if pair.confidence >= LEAST_CONFIDENCE]
    if words is not None:
        pairs = [pair for pair in pairs if senses.normalise(pair.hyponym) in listed]
    cards: dict[tuple[str, str, str], Card] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.confidence * priority(pair)):
        lemma = senses.normalise(pair.hyponym)
        for word in _words(pair, senses) if words is None else listed[lemma]:
            key = lemma, word.synset, word.sense
            if key not in cards and words is None and len(cards) >= most:
                continue
            for place in _places(pair, word, senses, text):
                card = cards.setdefault(key, Card(word, uses(pair), [], priority(pair)))
                if all(place.target != old.target for old in card.places):
                    card.places.append(place)
    for card in cards.values():
        card.places = sorted(card.places, key=lambda place: -place.confidence)[:PLACES_PER_RELATION]
    return list(cards.values())


def _words(pair: Found, senses: SenseLookup) -> list[Word]:
    """A new word; or, of one that the wordnet has, the synsets that still lack a hypernym."""
    if not senses.synsets(pair.hyponym, "n"):
        return [Word(pair.hyponym, "n")]
    tops = {id: senses.graph.synsets[id] for id in senses.tops(pair.hyponym, "n")}
    return [Word(node.lemmas[0], "n", node.gloss, id) for id, node in tops.items()]


def _places(pair: Found, word: Word, senses: SenseLookup, text: Text) -> Iterator[Place]:
    relation: Relation = "instance_hypernym" if pair.instance else "hypernym"
    reasons = (Reason("pattern", (text.sentence(pair.sentence),)),)
    for target, share in senses.targets(pair.hypernym, "n"):
        node = senses.graph.synsets.get(target)
        if not node or not (
            node.instance_of or word.synset in (target, *senses.graph.ancestors(target))
        ):
            yield Place(
                relation,
                target,
                pair.confidence * share,
                reasons,
                calibrated=False,
                pattern=pair.pattern,
            )
