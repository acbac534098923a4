"""A wordnet is its own training data: some is hidden, and the ranker learns to put it back."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Relation, Word
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy, lift

RELATIONS: tuple[Relation, ...] = ("hypernym", "synonym", "hyponym")
OUTPUTS = (*RELATIONS, "new synset")  # the last: a hypernym with no synset to join below it
HYPERNYM, SYNONYM, HYPONYM, NEW_SYNSET = range(len(OUTPUTS))


class Task(StrEnum):
    """What is to be placed. Each has a model of its own."""

    WORD = "word"
    SYNSET = "synset"  # one that has no hypernym


@dataclass
class Fold:
    known: Taxonomy  # what is left of the wordnet
    words: list[Word]
    answers: list[Matrix]  # for each output: (words, synsets)


@dataclass
class Example:
    """A few words, with their candidates as in a `Batch`."""

    items: np.ndarray  # (words,) the numbers of their lemmas or synsets
    weights: np.ndarray  # (words,) in the loss
    calibration_weights: np.ndarray  # (words,) besides those
    features: np.ndarray
    mask: np.ndarray
    links: Matrix
    glossed: np.ndarray
    answers: np.ndarray  # (words, candidates, outputs)
    names: list[str]  # of the features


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
    """Items are synsets for Task.SYNSET, and otherwise lemmas."""
    return (hide_links if task is Task.SYNSET else hide_words)(taxonomy, items)
