"""The resources as one part of speech sees them: what its features are computed from."""

from functools import cache, cached_property
from weakref import WeakKeyDictionary

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.constituents import Constituents
from pipeline.attach.glosses import Glosses
from pipeline.attach.other_classes import OtherClasses
from pipeline.attach.resources import Resources
from pipeline.attach.structure import Structure
from pipeline.attach.synset_vectors import SynsetVectors
from pipeline.attach.taxonomy import Inventory, Taxonomy


class Phrases:
    """An inventory's phrases by the base forms of their words, which is how glosses are read."""

    def __init__(self, inventory: Inventory, resources: Resources) -> None:
        base_form = cache(resources.base_form)
        self.numbers = {
            tuple(map(base_form, lemma.split())): number
            for (lemma, is_name), number in inventory.lemma_numbers.items()
            if " " in lemma and not is_name
        }
        self.first_words = {words[0] for words in self.numbers}
        self.last_words = {words[-1] for words in self.numbers}


class FeatureContext:
    def __init__(self, resources: Resources, inventory: Inventory) -> None:
        self.resources, self.inventory = resources, inventory
        self.rows = inventory.rows(resources.vocabulary, with_names=True)
        self.used = self.rows < len(resources.vocabulary)
        self.glosses = Glosses(inventory.glosses, resources.base_form)
        self.other_classes = OtherClasses(inventory)
        self.constituents = Constituents(self.other_classes, resources)
        self.structure = Structure(inventory.lemmas, resources.language, self.constituents)
        self.parts = self.structure.parts(self.rows)
        self._vectors: WeakKeyDictionary[Taxonomy, SynsetVectors] = WeakKeyDictionary()

    @cached_property
    def gloss_parts(self) -> mx.Matrix:
        return self.resources.gloss_parts(self.glosses)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.inventory, self.resources)

    def vectors(self, known: Taxonomy) -> SynsetVectors:
        """The text's vectors, adapted to this state of the wordnet."""
        if known not in self._vectors:
            self._vectors[known] = SynsetVectors(
                known,
                self.resources.embeddings.joint,
                self.rows,
                np.asarray(self.resources.frequency[self.rows]),
                self.parts,
                self.gloss_parts,
            )
        return self._vectors[known]
