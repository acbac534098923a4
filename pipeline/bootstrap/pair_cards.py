"""Pattern pairs as cards."""

from collections.abc import Iterable, Iterator, Sequence

from pipeline.attach.cards import PLACES_PER_RELATION, Card, Place, Reason, Relation, Word
from pipeline.bootstrap.frequent import commonness
from pipeline.bootstrap.lexicon import Lexicon
from pipeline.patterns.extraction import Found
from pipeline.text.corpus import Text

LEAST_CONFIDENCE = 0.05
NAME_WORTH = 0.2  # lists in news are mostly of names, and a wordnet needs its common nouns first


def pair_cards(
    pairs: Iterable[Found], lexicon: Lexicon, text: Text, words: Sequence[Word] | None, most: int
) -> list[Card]:
    """`pairs` come surest first. With `words`, only those get cards; else the `most` that are best worth a look."""
    wanted = {lexicon.normalise(word.lemma): word for word in words or () if word.pos in ("", "n")}
    frequency = dict(zip(text.lemmas, text.counts.tolist(), strict=True))

    def worth(pair: Found) -> float:
        return (NAME_WORTH if pair.instance else 1) * (
            0.3 + 0.7 * commonness(frequency.get(pair.hyponym.lower(), 0))
        )

    cards: dict[tuple[str, str], Card] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.confidence * worth(pair)):
        key = lexicon.normalise(pair.hyponym)
        if pair.confidence < LEAST_CONFIDENCE or (words is not None and key not in wanted):
            continue
        for word in (
            _words(pair, lexicon)
            if words is None
            else [Word(wanted[key].lemma, "n", wanted[key].gloss)]
        ):
            if (key, word.synset) not in cards and words is None and len(cards) >= most:
                continue
            if places := list(_places(pair, word, lexicon, text)):
                card = cards.setdefault(
                    (key, word.synset), Card(word, frequency.get(key, 0), worth=worth(pair))
                )
                card.places += [
                    place
                    for place in places
                    if all(place.target != old.target for old in card.places)
                ]
    for card in cards.values():
        card.places = sorted(card.places, key=lambda place: -place.confidence)[:PLACES_PER_RELATION]
    return list(cards.values())


def _words(pair: Found, lexicon: Lexicon) -> list[Word]:
    """A new word; or, of one that the wordnet has, the synsets that still lack a hypernym."""
    if not lexicon.synsets(pair.hyponym, "n"):
        return [Word(pair.hyponym, "n")]
    tops = {id: lexicon.graph.synsets[id] for id in lexicon.tops(pair.hyponym, "n")}
    return [Word(node.lemmas[0], "n", node.gloss, id) for id, node in tops.items()]


def _places(pair: Found, word: Word, lexicon: Lexicon, text: Text) -> Iterator[Place]:
    relation: Relation = "instance_hypernym" if pair.instance else "hypernym"
    reasons = (Reason("pattern", (text.sentence(pair.sentence),)),)
    for target, share in lexicon.targets(pair.hypernym, "n"):
        node = lexicon.graph.synsets.get(target)
        if not node or not (
            node.instance_of or word.synset in (target, *lexicon.graph.ancestors(target))
        ):
            yield Place(
                relation,
                target,
                pair.confidence * share,
                reasons,
                calibrated=False,
                pattern=pair.pattern,
            )
