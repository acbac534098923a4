"""Proposals under other conditions than a case's own, for quality.py. Each trial yields labelled figures."""

import gzip
import random
from collections import defaultdict
from collections.abc import Iterator
from copy import copy, deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pipeline import formats, languages
from pipeline.attach.cards import Card, Verdict, Word
from pipeline.attach.places import SHOWN
from pipeline.attach.propose import propose
from pipeline.attach.settings import Settings
from pipeline.evaluate.measures import Attachments
from pipeline.files.tables import read_table
from pipeline.files.word_list import read_words
from pipeline.text import store
from pipeline.text.corpus import Text
from pipeline.wordnet.graph import Graph, Node

Rows = Iterator[tuple[str, dict[str, float]]]
Gold = dict[tuple[Word, str], set[str]]  # by word and relation
SAMPLE, SMALL, SHORT, FLAT_DEPTH = 1000, 300, 50_000, 3


class Case:
    def __init__(self, path: Path, work: Path) -> None:
        self.path, self.work = path, work
        self.graph = Graph.from_records(formats.read([path / "wordnet.xml.gz"]))
        self.language, self.words = (
            languages.load(self.graph.language),
            read_words(path / "words.tsv"),
        )
        self.text = self.read(path / "corpus.txt.gz", work / "corpus")
        self.gold: Gold = defaultdict(set)
        for row in read_table(path / "gold.tsv", ["lemma", "pos", "relation", "synset"]):
            self.gold[Word(row["lemma"], row["pos"]), row["relation"]].add(row["synset"])

    def read(self, file: Path, folder: Path) -> Text:
        if not folder.exists():
            store.build([file], folder, self.language)
        lemmas = [lemma for lemma, _ in self.graph.senses] + [word.lemma for word in self.words]
        return store.open_text(
            [folder],
            self.language,
            {self.language.normalise(one) for one in lemmas if " " not in one},
        )

    def cards(
        self, graph: Graph, words: list[Word], settings: Settings, fresh: bool = True, **more: Any
    ) -> list[Card]:
        """Vectors are kept from trial to trial; models are not, for each trial has a wordnet of its own."""
        for model in self.work.glob("model-*") if fresh else ():
            model.unlink()
        return propose(graph, self.text, self.language, words, settings, self.work, **more).cards


def figures(cards: list[Card], gold: Gold) -> dict[str, float]:
    ranked = [
        sorted((p for p in card.places if "hypernym" in p.relation), key=lambda p: -p.confidence)
        for card in cards
    ]
    hits = [
        [p.target in gold[card.word, "hypernym"] for p in own]
        for card, own in zip(cards, ranked, strict=True)
    ]
    found = {"words": len(cards)} | {
        f"top{depth}": float(np.mean([any(own[:depth]) for own in hits])) for depth in (1, 5)
    }
    scores = np.array(
        [own[0].confidence if own and own[0].calibrated else np.nan for own in ranked]
    )
    if bins := Attachments(scores, np.array([not any(own[:1]) for own in hits])).calibration():
        found["calibration_error"] = float(
            np.mean([abs(one["confidence"] - one["accuracy"]) for one in bins])
        )
    return found


def unlinked(case: Case, settings: Settings) -> Rows:
    """Nine synsets in ten lose their hypernyms, and some of the nouns among them are placed again."""
    graph, chance, gold = deepcopy(case.graph), random.Random(settings.seed), {}
    for synset, node in graph.synsets.items():
        if node.hypernyms and chance.random() < 0.9:
            if node.pos == "n" and node.lemmas:
                gold[Word(node.lemmas[0], "n", node.gloss, synset), "hypernym"] = set(
                    node.hypernyms
                )
            node.hypernyms = []
    words = chance.sample([word for word, _ in gold], min(SAMPLE, len(gold)))
    yield settings.method, figures(case.cards(graph, words, settings), gold)


def replay(case: Case, settings: Settings) -> Rows:
    """A reviewer who knows the gold decides half of the leaves, the kind of word that a real wordnet mostly lacks."""
    inner = case.graph.hyponyms().keys()
    leaves = [
        word
        for word in case.words
        if not case.gold[word, "hyponym"] and not case.gold[word, "synonym"] & inner
    ]
    yield from _replayed(case, deepcopy(case.graph), leaves, settings)


def _replayed(case: Case, graph: Graph, words: list[Word], settings: Settings) -> Rows:
    """The figures are of the words that were not decided."""
    cards = case.cards(graph, words, settings)
    random.Random(settings.seed).shuffle(cards)
    half = len(cards) // 2
    verdicts = [verdict for card in cards[:half] for verdict in _review(card, graph, case)]
    rest = [card.word for card in cards[half:]]
    yield "before", figures(cards[half:], case.gold)
    yield "accepted words vote", figures(case.cards(graph, rest, settings, fresh=False), case.gold)
    yield (
        "and verdicts correct",
        figures(case.cards(graph, rest, settings, fresh=False, verdicts=verdicts), case.gold),
    )


def _review(card: Card, graph: Graph, case: Case) -> Iterator[Verdict]:
    """Accept the right places that the card shows, or else reject them all; then enter the word where it belongs."""
    word, shown = card.word, card.places[:SHOWN]
    right = [place for place in shown if place.target in case.gold[word, place.relation]]
    yield from (
        Verdict(word, place.relation, place.target, bool(right), place.confidence)
        for place in right or shown
    )
    joined, parents = (
        sorted(case.gold[word, one] & graph.synsets.keys()) for one in ("synonym", "hypernym")
    )
    for parent in sorted(
        set(parents).difference(*(graph.synsets[synset].hypernyms for synset in joined))
    ):
        joined.append(f"{word.lemma} under {parent}")
        graph.synsets[joined[-1]] = Node(word.pos, hypernyms=[parent])
    for synset in joined:
        graph.add_sense(word.lemma, synset)


def small(case: Case, settings: Settings) -> Rows:
    """The same in a wordnet of 300 synsets with no glosses: some of the words' hypernyms, with a few children each."""
    graph, chance, children = (
        Graph(case.graph.language),
        random.Random(settings.seed),
        case.graph.hyponyms(),
    )
    parents = sorted(
        {
            parent
            for word in case.words
            for parent in case.gold[word, "hypernym"]
            if parent in children
        }
    )
    for parent in chance.sample(parents, len(parents)):
        if len(graph.synsets) < SMALL:
            graph.synsets |= {synset: Node("n") for synset in (parent, *children[parent][:5])}
    for synset in graph.synsets:
        for lemma in case.graph.synsets[synset].lemmas:
            graph.add_sense(lemma, synset)
        for parent in case.graph.synsets[synset].hypernyms:
            graph.add_relation(synset, "hypernym", parent)
    parents_kept = graph.hyponyms().keys()
    words = [word for word in case.words if case.gold[word, "hypernym"] & parents_kept]
    yield from _replayed(case, graph, words, settings)


def flat(case: Case, settings: Settings) -> Rows:
    """Every synset goes straight under one of the few that are near the top."""
    graph = deepcopy(case.graph)

    def near_top(synset: str) -> str:
        path = [synset]
        while above := [
            parent for parent in case.graph.synsets[path[-1]].hypernyms if parent not in path
        ]:
            path.append(above[0])
        return path[-FLAT_DEPTH:][0]

    for node in graph.synsets.values():
        node.hypernyms = sorted(set(map(near_top, node.hypernyms)))
    gold = {key: set(map(near_top, synsets)) for key, synsets in case.gold.items()}
    yield settings.method, figures(case.cards(graph, case.words, settings), gold)


def no_glosses(case: Case, settings: Settings) -> Rows:
    graph = replace(
        case.graph, synsets={id: replace(node, gloss="") for id, node in case.graph.synsets.items()}
    )
    yield settings.method, figures(case.cards(graph, case.words, settings), case.gold)


def short_text(case: Case, settings: Settings) -> Rows:
    """Only the corpus's first 50,000 words, which lack most of the listed ones."""
    with gzip.open(case.path / "corpus.txt.gz", "rt", encoding="utf-8") as corpus:
        start = corpus.read(20 * SHORT).split(" ")[:SHORT]
    (file := case.work / "short.txt").write_text(" ".join(start), encoding="utf-8")
    case = copy(case)
    case.text = case.read(file, case.work / "short")
    yield settings.method, figures(case.cards(case.graph, case.words, settings), case.gold)


def unused(case: Case, settings: Settings) -> Rows:
    """Leaves whose one word the text never uses are taken out, and placed without and then with their glosses."""
    graph, used, parents = deepcopy(case.graph), set(case.text.lemmas), case.graph.hyponyms()
    lone = [
        (lemma, synsets[0])
        for (lemma, pos), synsets in graph.senses.items()
        if pos == "n"
        and len(synsets) == 1
        and lemma.isalpha()
        and lemma.islower()
        and lemma not in used
    ]
    leaves = [
        (w, s)
        for w, s in lone
        if s not in parents and graph.synsets[s].hypernyms and graph.synsets[s].lemmas == [w]
    ]
    gold: Gold = {}
    for lemma, synset in random.Random(settings.seed).sample(leaves, min(SAMPLE, len(leaves) // 2)):
        node = graph.synsets.pop(synset)
        del graph.senses[lemma, "n"]
        gold[Word(lemma, "n", node.gloss), "hypernym"] = set(node.hypernyms)
    bare = {(replace(word, gloss=""), relation): right for (word, relation), right in gold.items()}
    for label, own in (("by spelling", bare), ("with a gloss", gold)):
        yield (
            label,
            figures(case.cards(graph, [word for word, _ in own], settings, fresh=own is bare), own),
        )


TRIALS = {
    trial.__name__: trial
    for trial in (unlinked, replay, small, flat, no_glosses, short_text, unused)
}
