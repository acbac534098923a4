"""Whether a word with a capital is an instance of its hypernym (Oslo) or a kind (Englishman)."""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.context import FeatureContext
from pipeline.attach.taxonomy import Taxonomy


class Names:
    def __init__(self, known: Taxonomy, context: FeatureContext) -> None:
        self.inventory, self.resources = known.inventory, context.resources
        is_named = mx.shares(known.members) @ self.inventory.is_name > 0.5
        self.instances = known.children @ known.is_instance.astype(np.float32)
        # A wordnet with no instance links at all says nothing by their absence.
        named_kinds = is_named & ~known.is_instance & known.is_instance.any()
        self.named_kinds = known.children @ named_kinds.astype(np.float32)

    def is_instance(self, word: Word, hypernym: int) -> bool:
        """As the other names under this hypernym are or, with none, if it is surely a name."""
        lemma, has_capital = self.inventory.lemma_key(word.lemma)
        parts = word.lemma.split()
        # "Polish sausage" and "pH" are no names.
        if word.pos != "n" or not has_capital or parts[0][0].islower() or parts[-1][0].islower():
            return False
        if self.instances[hypernym] != self.named_kinds[hypernym]:
            return bool(self.instances[hypernym] > self.named_kinds[hypernym])
        # A list's capitals may be only a habit, so the text must bear out a single word's.
        vocabulary = self.resources.vocabulary
        in_text = vocabulary.is_name[vocabulary.any_row.get(lemma, len(vocabulary))]
        return bool(word.synset or len(parts) > 1 or in_text)
