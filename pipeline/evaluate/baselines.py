"""What the simplest guesses would get."""

from pipeline.attach import matrices as mx
from pipeline.attach.cards import PLACES_PER_RELATION, Place
from pipeline.attach.evidence.spelling import beginnings, endings
from pipeline.attach.paper import NeighbourIndex
from pipeline.attach.taxonomy import Taxonomy
from pipeline.evaluate.holdout import WordSet


def nearest_neighbour(words: WordSet, index: NeighbourIndex) -> list[list[Place]]:
    """The hypernyms of the nearest word, its first sense's first."""
    known, inventory = index.known, index.known.inventory

    def places(lemma: int, cosine: float) -> list[Place]:
        senses = [
            inventory.synset_numbers[s]
            for s in inventory.graph.senses[inventory.written[lemma], inventory.pos]
        ]
        parents = dict.fromkeys(
            parent for sense in senses for parent in mx.in_row(known.parents, sense)
        )
        return [
            Place("hypernym", inventory.ids[parent], cosine, calibrated=False) for parent in parents
        ]

    found, cosines = index.neighbours(words.rows, 1)
    return [
        places(lemmas[0], float(own[0])) if len(lemmas) and own[0] else []
        for lemmas, own in zip(found, cosines, strict=True)
    ]


def head_rule(words: WordSet, known: Taxonomy, head_first: bool) -> list[list[Place]]:
    """A word is a kind of the longest known word that it ends in, in that word's first sense.

    Where phrases have their head first, a phrase is a kind of what it begins with.
    """
    inventory, found = known.inventory, []
    for word in words.words:
        lemma = inventory.normalise(word.lemma)
        parts = beginnings(lemma) if head_first and " " in lemma else endings(lemma)
        numbers = [inventory.lemma_numbers.get((part, False)) for part in parts]
        heads = [number for number in numbers if number is not None and known.present[number]]
        senses = mx.ranked_row(known.ordered, heads[0]) if heads else []
        found.append(
            [
                Place("hypernym", inventory.ids[synset], share, calibrated=False)
                for synset, share in senses[:PLACES_PER_RELATION]
            ]
        )
    return found


def commonest_parent(words: WordSet, known: Taxonomy) -> list[list[Place]]:
    """In a flat wordnet this alone is often right, which flatters every method."""
    children = mx.row_sizes(known.children)
    parents = [parent for parent in (-children).argsort(kind="stable")[:5] if children[parent]]
    places = [
        Place("hypernym", known.inventory.ids[p], children[p] / children.sum(), calibrated=False)
        for p in parents
    ]
    return [places] * len(words.words)
