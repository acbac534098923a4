"""What the simplest guesses would get."""

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Place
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
        places(lemmas[0], float(own[0])) if len(lemmas) else []
        for lemmas, own in zip(found, cosines, strict=True)
    ]


def commonest_parent(words: WordSet, known: Taxonomy) -> list[list[Place]]:
    """In a flat wordnet this alone is often right, which flatters every method."""
    children = mx.row_sizes(known.children)
    parents = [parent for parent in (-children).argsort(kind="stable")[:5] if children[parent]]
    places = [
        Place("hypernym", known.inventory.ids[p], children[p] / children.sum(), calibrated=False)
        for p in parents
    ]
    return [places] * len(words.words)
