"""How good the proposals are on benchmark cases: python -m benchmarks.quality CASE... [--trial NAME]

A case is a folder with wordnet.xml.gz, corpus.txt.gz, words.tsv (words that were taken out of the wordnet) and
gold.tsv (lemma, pos, relation, synset: where they had been). Each figure is the mean over the seeds.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from pipeline import formats, languages
from pipeline.attach.cards import Card, Verdict, Word
from pipeline.attach.places import SHOWN
from pipeline.attach.propose import propose
from pipeline.attach.settings import Settings
from pipeline.evaluate.measures import Attachments
from pipeline.files.tables import read_table, write_table
from pipeline.files.word_list import read_words
from pipeline.text import store
from pipeline.wordnet.graph import Graph, Node

Rows = Iterator[tuple[str, dict[str, float]]]
REPLAYED, ORPHANS, SMALL = 500, 2000, 300


class Case:
    def __init__(self, path: Path, work: Path, scorer: Path | None) -> None:
        self.path, self.work = path, work / path.name
        self.scorer = scorer or path.resolve().parents[1] / "yardstick" / "score.py"
        self.graph = Graph.from_records(formats.read([path / "wordnet.xml.gz"]))
        self.language, self.words = languages.load(self.graph.language), read_words(path / "words.tsv")
        if not (self.work / "corpus").exists():
            store.build([path / "corpus.txt.gz"], self.work / "corpus", self.language)
        lemmas = [lemma for lemma, _ in self.graph.senses] + [word.lemma for word in self.words]
        self.text = store.open_text([self.work / "corpus"], self.language, map(self.language.normalise, lemmas))
        self.gold: dict[tuple[Word, str], set[str]] = defaultdict(set)
        for row in read_table(path / "gold.tsv", ["lemma", "pos", "relation", "synset"]):
            self.gold[Word(row["lemma"], row["pos"]), row["relation"]].add(row["synset"])

    def cards(self, graph: Graph, words: list[Word], settings: Settings, fresh: bool = True, **more: Any) -> list[Card]:
        """Vectors are kept from trial to trial; models are not, for each trial has a wordnet of its own."""
        for model in self.work.glob("model-*") if fresh else ():
            model.unlink()
        return propose(graph, self.text, self.language, words, settings, self.work, **more).cards


def figures(cards: list[Card], gold: dict[tuple[Word, str], set[str]]) -> dict[str, float]:
    ranked = [
        sorted((p for p in card.places if "hypernym" in p.relation), key=lambda p: -p.confidence) for card in cards
    ]
    hits = [[p.target in gold[card.word, "hypernym"] for p in own] for card, own in zip(cards, ranked, strict=True)]
    found = {f"top{depth}": float(np.mean([any(own[:depth]) for own in hits])) for depth in (1, 5)}
    scores = np.array([own[0].confidence if own and own[0].calibrated else np.nan for own in ranked])
    if bins := Attachments(scores, np.array([not any(own[:1]) for own in hits])).calibration():
        found["calibration_error"] = float(np.mean([abs(one["confidence"] - one["accuracy"]) for one in bins]))
    return found


def listed(case: Case, settings: Settings) -> Rows:
    """The case's own words, by its scorer."""
    rows = []
    for card in case.cards(case.graph, case.words, settings):
        for place in card.places:
            rank = 1 + sum(p.relation == place.relation and p.confidence > place.confidence for p in card.places)
            rows.append([card.word.lemma, card.word.pos, place.relation, rank, place.target, place.confidence])
    out = case.work / "proposals.tsv"
    write_table(out, ["lemma", "pos", "relation", "rank", "synset", "confidence"], rows, for_scripts=True)
    scores = json.loads(subprocess.check_output([sys.executable, "-B", case.scorer, case.path, out]))
    yield settings.method, {name: value for name, value in scores.items() if value is not None}


def unlinked(case: Case, settings: Settings) -> Rows:
    """Nine synsets in ten lose their hypernyms, and some of the nouns among them are placed again."""
    graph, chance, gold = deepcopy(case.graph), random.Random(settings.seed), {}
    for synset, node in graph.synsets.items():
        if node.hypernyms and chance.random() < 0.9:
            if node.pos == "n" and node.lemmas:
                gold[Word(node.lemmas[0], "n", node.gloss, synset), "hypernym"] = set(node.hypernyms)
            node.hypernyms = []
    words = chance.sample([word for word, _ in gold], min(ORPHANS, len(gold)))
    for method in ("ranker", "paper"):
        yield method, figures(case.cards(graph, words, replace(settings, method=method)), gold)


def replay(case: Case, settings: Settings) -> Rows:
    """A reviewer who knows the gold decides some of the words. The figures are of the others."""
    cards, graph = case.cards(case.graph, case.words, settings), deepcopy(case.graph)
    random.Random(settings.seed).shuffle(cards)
    half = min(REPLAYED, len(cards) // 2)
    verdicts = [verdict for card in cards[:half] for verdict in _review(card, graph, case)]
    rest = [card.word for card in cards[half:]]
    yield "before", figures(cards[half:], case.gold)
    yield "accepted words vote", figures(case.cards(graph, rest, settings, fresh=False), case.gold)
    yield "and verdicts correct", figures(case.cards(graph, rest, settings, fresh=False, verdicts=verdicts), case.gold)


def _review(card: Card, graph: Graph, case: Case) -> Iterator[Verdict]:
    """Accept the right places that the card shows, or else reject them all; then enter the word where it belongs."""
    word, shown = card.word, card.places[:SHOWN]
    right = [place for place in shown if place.target in case.gold[word, place.relation]]
    yield from (Verdict(word, place.relation, place.target, bool(right), place.confidence) for place in right or shown)
    joined = sorted(case.gold[word, "synonym"])
    for parent in sorted(case.gold[word, "hypernym"].difference(*(graph.synsets[s].hypernyms for s in joined))):
        joined.append(f"{word.lemma} under {parent}")
        graph.synsets[joined[-1]] = Node(word.pos, hypernyms=[parent])
    for synset in joined:
        graph.add_sense(word.lemma, synset)


def small(case: Case, settings: Settings) -> Rows:
    """A wordnet of 300 synsets with no glosses, made of some of the words' hypernyms and a few children of each."""
    graph, chance, children = Graph(case.graph.language), random.Random(settings.seed), case.graph.hyponyms()
    parents = sorted({parent for word in case.words for parent in case.gold[word, "hypernym"] if parent in children})
    for parent in chance.sample(parents, len(parents)):
        if len(graph.synsets) < SMALL:
            graph.synsets |= {synset: Node("n") for synset in (parent, *children[parent][:5])}
    for synset in graph.synsets:
        for lemma in case.graph.synsets[synset].lemmas:
            graph.add_sense(lemma, synset)
        for parent in case.graph.synsets[synset].hypernyms:
            graph.add_relation(synset, "hypernym", parent)
    words = [word for word in case.words if case.gold[word, "hypernym"] & graph.hyponyms().keys()]
    for method in ("ranker", "paper"):
        yield method, figures(case.cards(graph, words, replace(settings, method=method)), case.gold)


TRIALS = {trial.__name__: trial for trial in (listed, unlinked, replay, small)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--trial", choices=TRIALS, default="listed")
    parser.add_argument("--method", choices=("ranker", "paper"), default="ranker")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--scorer", type=Path, help="by default ../../yardstick/score.py, from the case")
    parser.add_argument("--work", type=Path, help="a folder in which to keep tokens and vectors for the next time")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for path in options.cases:
            case, found = Case(path, options.work or Path(scratch), options.scorer), defaultdict(list)
            for seed in range(1, options.seeds + 1):
                for label, row in TRIALS[options.trial](case, Settings(method=options.method, seed=seed)):
                    found[label].append(row)
            for label, rows in found.items():
                means = {name: round(float(np.mean([row[name] for row in rows if name in row])), 3) for name in rows[0]}
                print(path.name, label, json.dumps(means), flush=True)


if __name__ == "__main__":
    main()
