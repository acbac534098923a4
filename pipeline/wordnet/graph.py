"""The part of a wordnet that proposals are made from: words, glosses and the hierarchy."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pipeline.wordnet import records

COUNT_DIGITS = 12  # a longer number is no count


def word_class(pos: str) -> str:
    """Satellite adjectives are adjectives."""
    return "a" if pos == "s" else pos


def tagged_count(extra: Mapping[str, Any]) -> int:
    """The sum of a sense's `Count` elements."""
    texts = (str(count.get("text", "")).strip() for count in extra.get("Count", ()))
    return sum(int(text) for text in texts if text.isdecimal() and len(text) <= COUNT_DIGITS)


@dataclass(slots=True)
class Node:
    """A synset. Its links lead only to synsets of the same graph, and may form cycles."""

    pos: str
    gloss: str = ""
    ili: str = ""
    lemmas: list[str] = field(default_factory=list)  # as written
    hypernyms: list[str] = field(default_factory=list)
    instance_of: list[str] = field(default_factory=list)
    similar: tuple[str, ...] = ()  # what adjectives have in place of a hierarchy


@dataclass
class Graph:
    language: str
    synsets: dict[str, Node] = field(default_factory=dict)
    # lemma, pos -> synsets, in sense order
    senses: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    # lemma, synset -> uses in sense-tagged text, for the senses that have any
    counts: dict[tuple[str, str], int] = field(default_factory=dict)

    def add_sense(self, lemma: str, synset: str, count: int = 0) -> None:
        node = self.synsets.get(synset)
        if node and lemma not in node.lemmas:
            node.lemmas.append(lemma)
            self.senses.setdefault((lemma, node.pos), []).append(synset)
            if count:
                self.counts[lemma, synset] = count

    def add_relation(self, source: str, kind: str, target: str) -> None:
        """Keep a link of the hierarchy, whichever way it is stated, or of similarity; no other."""
        if source not in self.synsets or target not in self.synsets:
            return
        if kind in ("hyponym", "instance_hyponym"):
            source, kind, target = target, kind.replace("hyponym", "hypernym"), source
        node = self.synsets[source]
        if kind == "similar" and source != target and target not in node.similar:
            node.similar += (target,)
            self.synsets[target].similar += (source,)
        elif kind in ("hypernym", "instance_hypernym"):
            parents = node.hypernyms if kind == "hypernym" else node.instance_of
            if target not in parents:
                parents.append(target)

    def ancestors(self, synset: str) -> dict[str, int]:
        """Every ancestor with its shortest distance; a direct hypernym is at 1."""
        distance: dict[str, int] = {}
        level, steps = [synset], 0
        while level:
            steps += 1
            level = list(
                dict.fromkeys(
                    h for s in level for h in self.synsets[s].hypernyms if h not in distance
                )
            )
            distance.update(dict.fromkeys(level, steps))
        return distance

    def hyponyms(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for synset, node in self.synsets.items():
            for hypernym in node.hypernyms:
                children[hypernym].append(synset)
        return dict(children)

    @classmethod
    def from_records(cls, stream: Iterable[records.Record]) -> "Graph":
        graph = cls("")
        senses: list[tuple[str, str, str, int]] = []
        relations: list[tuple[str, str, str]] = []
        for record in stream:
            if isinstance(record, records.Lexicon):
                graph.language = graph.language or record.language
            elif isinstance(record, records.Entry):
                senses += [
                    (record.lemma, record.pos, sense.synset, tagged_count(sense.extra))
                    for sense in record.senses
                    if record.lemma
                ]
            else:
                if not record.external:
                    gloss = record.definitions[0]["text"] if record.definitions else ""
                    graph.synsets[record.id] = Node(word_class(record.pos), gloss, record.ili)
                relations += [
                    (record.id, relation.kind, relation.target) for relation in record.relations
                ]
        for lemma, pos, synset, count in senses:
            if (node := graph.synsets.get(synset)) and not node.pos:
                node.pos = word_class(pos)
            graph.add_sense(lemma, synset, count)
        for relation in relations:
            graph.add_relation(*relation)
        return graph
