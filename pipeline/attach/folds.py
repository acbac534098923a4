"""A wordnet is its own teacher: some of it is taken out, and the ranker learns to put it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Relation, Word
from pipeline.attach.matrices import Matrix
from pipeline.attach.resources import FeatureContext
from pipeline.attach.taxonomy import Taxonomy, lift

RELATIONS: tuple[Relation, ...] = ("hypernym", "synonym", "hyponym")
OUTPUTS = (*RELATIONS, "new synset")  # the last: a hypernym with no synset to join below it
HYPERNYM, SYNONYM, HYPONYM, NEW_SYNSET = range(len(OUTPUTS))
FOLDS = 8  # or more: a fold never takes out more than one item in this many
LARGEST_FOLD = 1500
REPEATS = 3  # a small wordnet is divided into folds this many times
FEWEST_ITEMS = 60
FEWEST_FAMILIES = 40
GROWN_WORDS, GROWN_SHARE = (
    1000,
    0.1,
)  # a wordnet with so many words, or this share of the text's, is no longer young
UNUSED_SHARE = 0.12  # of the words that teach, those that the text lacks


class Task(StrEnum):
    """What there is to go on. Each has a model of its own."""

    WORD = "word"  # its spelling and its uses in the text, if it has any
    DEFINED = "defined"  # a synset with no hypernym, or a word with a gloss


@dataclass
class Fold:
    known: Taxonomy  # what is left of the wordnet
    words: list[Word]
    answers: list[Matrix]  # for each output: (words, synsets)


@dataclass
class Example:
    """A few words, with their candidates as in a `Batch`."""

    words: np.ndarray  # (words,) item numbers
    features: np.ndarray
    mask: np.ndarray
    links: Matrix
    answers: np.ndarray  # (words, candidates, outputs)


def hide_words(taxonomy: Taxonomy, lemmas: np.ndarray) -> Fold:
    known, inventory = taxonomy.without(lemmas), taxonomy.inventory
    senses, gone = taxonomy.senses[lemmas], ~known.alive
    synonyms = mx.scale_columns(senses, known.alive)
    hypernyms = lift(senses @ taxonomy.parents, taxonomy.parents, gone)
    hyponyms = lift(mx.scale_columns(senses, gone) @ taxonomy.children, taxonomy.children, gone)
    new = mx.binary(hypernyms - hypernyms.multiply(mx.binary(synonyms @ known.parents)))
    words = [Word(inventory.written[lemma], inventory.pos) for lemma in lemmas]
    return Fold(known, words, [hypernyms, synonyms, hyponyms, new])


def hide_links(taxonomy: Taxonomy, synsets: np.ndarray) -> Fold:
    hypernyms = taxonomy.parents[synsets]
    nothing = mx.matrix([], [], hypernyms.shape)
    words = [taxonomy.inventory.as_word(synset) for synset in synsets]
    return Fold(taxonomy.unlinked(synsets), words, [hypernyms, nothing, nothing, hypernyms])


def hide(task: Task, taxonomy: Taxonomy, items: np.ndarray) -> Fold:
    """Items are synsets for Task.DEFINED, and otherwise lemmas."""
    return (hide_links if task is Task.DEFINED else hide_words)(taxonomy, items)


def training_items(task: Task, taxonomy: Taxonomy, context: FeatureContext) -> np.ndarray:
    """The items whose place is known."""
    linked = mx.row_sizes(taxonomy.parents) > 0
    if task is Task.DEFINED:
        return np.flatnonzero(linked & (mx.row_sizes(taxonomy.members) > 0))
    eligible = taxonomy.present & ~taxonomy.inventory.is_name
    # A word that nobody has placed would teach that its true hypernym is wrong.
    placed = eligible & (taxonomy.senses @ linked > 0)
    eligible = placed if placed.sum() >= FEWEST_ITEMS else eligible
    used, unused = np.flatnonzero(eligible & context.used), np.flatnonzero(eligible & ~context.used)
    wanted = max(int(UNUSED_SHARE * len(used)), LARGEST_FOLD - len(used))
    return np.concatenate([used, np.random.default_rng(0).permutation(unused)[:wanted]])


def maturity(context: FeatureContext) -> float:
    """From 0 to 1. A young wordnet has no place for most words, though it has one for every word that teaches."""
    grown = min(GROWN_WORDS, GROWN_SHARE * len(context.resources.vocabulary))
    return min(1, len(context.inventory.graph.senses) / grown)


def is_narrow(taxonomy: Taxonomy, context: FeatureContext) -> bool:
    """Whether it is young and has few families. It would teach that every word belongs to one of them."""
    return maturity(context) < 1 and 0 < len(np.unique(taxonomy.parents.indices)) < FEWEST_FAMILIES


def divide(items: np.ndarray, examples: int, seed: int) -> Iterator[np.ndarray]:
    """Groups of items to hide together, about `examples` in all."""
    random = np.random.default_rng(seed)
    count = max(FOLDS, -(-len(items) // LARGEST_FOLD))
    for _ in range(REPEATS):
        for fold in np.array_split(random.permutation(items), count):
            if examples > 0:
                yield fold
            examples -= len(fold)
