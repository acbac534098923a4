"""What the wordnet holds already, looked up as the corpus spells it."""

from collections import defaultdict
from functools import cached_property

from pipeline.languages import Language
from pipeline.targets import Target
from pipeline.wordnet.graph import Graph

SENSES = 3  # of a word that is in the wordnet, offered as targets


class SenseLookup:
    def __init__(self, graph: Graph, language: Language) -> None:
        self.graph, self.normalise = graph, language.normalise

    @cached_property
    def _synsets(self) -> dict[str, list[str]]:
        synsets: dict[str, list[str]] = defaultdict(list)
        for (lemma, _), senses in self.graph.senses.items():
            synsets[self.normalise(lemma)] += senses
        return synsets

    def synsets(self, lemma: str, pos: str = "") -> list[str]:
        found = self._synsets.get(self.normalise(lemma), [])
        return [synset for synset in found if pos in ("", self.graph.synsets[synset].pos)]

    def targets(self, lemma: str, pos: str) -> list[tuple[str, float]]:
        """Its first senses, each with its share of a confidence, or else the word as a new one."""
        synsets = self.synsets(lemma, pos)[:SENSES]
        if not synsets:
            return [(str(Target.new(lemma)), 1.0)]
        total = sum(1 / rank for rank in range(1, len(synsets) + 1))
        return [(synset, 1 / rank / total) for rank, synset in enumerate(synsets, 1)]

    def tops(self, lemma: str, pos: str) -> list[str]:
        """Its synsets that have no hypernym."""
        nodes = self.graph.synsets
        return [
            id
            for id in self.synsets(lemma, pos)
            if not nodes[id].hypernyms and not nodes[id].instance_of
        ]
