"""One part of speech of a wordnet as matrices, from which words can be taken out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.languages import Language
from pipeline.languages.capitals import capitalises_nouns
from pipeline.text.normalise import is_pointed, normalise
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.wordnet.graph import Graph

LARGEST_FAMILY = 200
# Sense frequencies fall off by Zipf's law. The ranker learns whether a wordnet's order means that.
SENSE_DECAY, COUNT_POWER = 1.5, 0.5


class Inventory:
    """The spellings and ids of one part of speech. It has no links, so it cannot leak any."""

    def __init__(self, graph: Graph, pos: str, language: Language) -> None:
        self.graph, self.pos, self.normalise = graph, pos, language.normalise
        self.ids = [synset for synset, node in graph.synsets.items() if node.pos == pos]
        self.synset_numbers = {synset: number for number, synset in enumerate(self.ids)}
        spellings = [lemma for lemma, lemma_pos in graph.senses if lemma_pos == pos]
        by_rule = pos == "n" and language.capitalises_nouns
        self.capitalising = by_rule or capitalises_nouns(spellings)
        self.lemma_numbers: dict[tuple[str, bool], int] = {}  # "Turkey" and "turkey" are two lemmas
        self.spelled = {
            s: self.lemma_numbers.setdefault(self.lemma_key(s), len(self.lemma_numbers))
            for s in spellings
        }
        self.lemmas = [lemma for lemma, _ in self.lemma_numbers]
        self.is_name = np.array([name for _, name in self.lemma_numbers], bool)
        written = {number: spelling for spelling, number in self.spelled.items()}
        self.written = [written[number] for number in range(len(self.lemmas))]

    def lemma_key(self, spelling: str) -> tuple[str, bool]:
        """Its normal form, and whether it is a name."""
        return self.normalise(spelling), not self.capitalising and spelling != spelling.lower()

    def find(self, spelling: str) -> int | None:
        """A capital in a user's list may be only a habit, so "Dog" finds "dog"; "turkey" does
        not find "Turkey".
        """
        lemma, name = self.lemma_key(spelling)
        return self.lemma_numbers.get((lemma, name), self.lemma_numbers.get((lemma, False)))

    def has(self, spelling: str) -> bool:
        """סֵפֶר and סַפָּר meet the same text, but they are two words."""
        number = self.find(spelling)
        if number is None or not is_pointed(spelling):
            return number is not None
        own = (written for written, lemma in self.spelled.items() if lemma == number)
        return any(not is_pointed(one) or normalise(one) == normalise(spelling) for one in own)

    def rows(self, vocabulary: Vocabulary, with_names: bool = False) -> np.ndarray:
        """Each lemma's row.

        A name would take the uses of the common word that it looks like. So it has no row or,
        `with_names`, only one that the text capitalises.
        """
        rows = vocabulary.rows(self.lemmas, self.pos)
        allowed = ~self.is_name | (vocabulary.is_name[rows] if with_names else False)
        return np.where(allowed, rows, len(vocabulary))

    @cached_property
    def glosses(self) -> list[str]:
        return [self.graph.synsets[synset].gloss for synset in self.ids]

    @cached_property
    def sense_weights(self) -> Matrix:
        """(lemmas, synsets): how common each sense is, by its number and any tagged count."""
        lemmas, synsets, weights = [], [], []
        for spelling, lemma in self.spelled.items():
            for number, synset in enumerate(self.graph.senses[spelling, self.pos], 1):
                lemmas.append(lemma)
                synsets.append(self.synset_numbers[synset])
                count = self.graph.counts.get((spelling, synset), 0)
                weights.append(number**-SENSE_DECAY * (1 + count) ** COUNT_POWER)
        return mx.matrix(lemmas, synsets, (len(self.lemmas), len(self.ids)), weights)

    def own_synsets(self, words: Sequence[Word]) -> Matrix:
        """(words, synsets): for each word that stands for a synset, that synset."""
        return mx.from_lists(
            [[self.synset_numbers[w.synset]] if w.synset else [] for w in words], len(self.ids)
        )

    def as_word(self, synset: int) -> Word:
        """A synset as something to be placed."""
        node = self.graph.synsets[self.ids[synset]]
        return Word(node.lemmas[0], self.pos, node.gloss, self.ids[synset])


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """Lemmas and synsets keep their numbers when hidden; their rows and columns become empty."""

    inventory: Inventory
    senses: Matrix  # (lemmas, synsets)
    parents: Matrix  # (synsets, synsets), from a synset to its hypernyms
    alive: np.ndarray  # (synsets,)
    is_instance: np.ndarray  # (synsets,)

    @classmethod
    def of(cls, graph: Graph, pos: str, language: Language) -> "Taxonomy":
        inventory = Inventory(graph, pos, language)
        numbers, nodes = (
            inventory.synset_numbers,
            [graph.synsets[synset] for synset in inventory.ids],
        )
        members = [[inventory.spelled[lemma] for lemma in node.lemmas] for node in nodes]
        above = [
            [numbers[h] for h in node.hypernyms + node.instance_of if h in numbers]
            for node in nodes
        ]
        return cls(
            inventory,
            mx.from_lists(members, len(inventory.lemmas)).T.tocsr(),
            mx.from_lists(above, len(nodes)),
            np.ones(len(nodes), bool),
            np.array([bool(node.instance_of) for node in nodes], bool),
        )

    @cached_property
    def members(self) -> Matrix:
        return self.senses.T.tocsr()

    @cached_property
    def children(self) -> Matrix:
        return self.parents.T.tocsr()

    @cached_property
    def present(self) -> np.ndarray:
        """(lemmas,)"""
        return mx.row_sizes(self.senses) > 0

    @cached_property
    def is_family(self) -> np.ndarray:
        """(synsets,) false where the children are too many to have much in common."""
        return mx.row_sizes(self.children) <= LARGEST_FAMILY

    @cached_property
    def divided(self) -> Matrix:
        """`senses`, with each lemma's one vote divided among them."""
        return mx.shares(self.senses)

    @cached_property
    def ordered(self) -> Matrix:
        """`senses`, with most of each lemma's one vote for its first."""
        return mx.shares(self.inventory.sense_weights.multiply(self.senses))

    @cached_property
    def tempered(self) -> Matrix:
        """Halfway between `senses` and `divided`."""
        return self.divided.sqrt()

    def without(self, lemmas: np.ndarray) -> "Taxonomy":
        """As if these lemmas had never been entered: emptied synsets go, and children move up."""
        senses = mx.scale_rows(self.senses, ~np.isin(np.arange(self.senses.shape[0]), lemmas))
        gone = (self.senses.sum(axis=0) > 0) & (senses.sum(axis=0) == 0)
        parents = lift(mx.scale_rows(self.parents, ~gone), self.parents, gone)
        return replace(self, senses=senses, parents=parents, alive=self.alive & ~gone)

    def unlinked(self, synsets: np.ndarray) -> "Taxonomy":
        """As if these synsets had never been given a hypernym."""
        return replace(
            self, parents=mx.scale_rows(self.parents, ~np.isin(np.arange(len(self.alive)), synsets))
        )

    def below(self, synsets: Matrix) -> Matrix:
        """These synsets and all their descendants: (rows, synsets)."""
        return mx.reach(synsets, self.children)


def lift(targets: Matrix, links: Matrix, gone: np.ndarray) -> Matrix:
    """Replace each target that is gone by the nearest ones along `links` that are not."""
    passed = level = mx.scale_columns(targets, gone)
    while level.nnz:
        step = level @ links
        targets = targets + step
        level = mx.binary(mx.scale_columns(step, gone))
        level = mx.binary(level - level.multiply(passed))  # links may form cycles
        passed = passed + level
    return mx.binary(mx.scale_columns(targets, ~gone))
