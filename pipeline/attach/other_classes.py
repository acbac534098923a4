"""The wordnet's other parts of speech, which words are derived from and phrases built with.

No fold hides any of them, so what they say cannot give a hidden word away.
"""

from collections.abc import Callable, Iterable

from pipeline.attach import matrices as mx
from pipeline.attach.taxonomy import Inventory
from pipeline.wordnet.graph import Node


class OtherClasses:
    def __init__(self, inventory: Inventory) -> None:
        synsets = inventory.graph.synsets.items()
        nodes = {synset: node for synset, node in synsets if node.pos != inventory.pos}
        self.nodes = list(nodes.values())
        self._numbers = {synset: number for number, synset in enumerate(nodes)}
        index = mx.Index(list(map(inventory.normalise, node.lemmas)) for node in self.nodes)
        self.words = index.columns
        self.members = index.has  # (synsets, words)
        self.senses = index.owners  # (words, synsets)

    def links(self, targets: Callable[[Node], Iterable[str]]) -> mx.Matrix:
        """(synsets, synsets)"""
        numbers = self._numbers
        lists = [[numbers[one] for one in targets(node) if one in numbers] for node in self.nodes]
        return mx.from_lists(lists, len(self.nodes))
