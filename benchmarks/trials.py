"""Proposals under various conditions, for quality.py. Each trial yields labelled figures."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from copy import copy, deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from pipeline import formats, languages
from pipeline.attach.cards import Card, Verdict, Word
from pipeline.attach.matrices import in_row
from pipeline.attach.places import SHOWN
from pipeline.attach.propose import propose
from pipeline.attach.settings import Settings
from pipeline.attach.taxonomy import Taxonomy
from pipeline.evaluate.holdout import hold_out
from pipeline.evaluate.measures import Attachments
from pipeline.files.tables import read_table
from pipeline.files.word_list import read_words
from pipeline.text import store
from pipeline.text.corpus import Text
from pipeline.vectors.vocabulary import Vocabulary
from pipeline.wordnet.graph import Graph, Node

Rows = Iterator[tuple[str, dict[str, float]]]
Gold = dict[tuple[Word, str], set[str]]  # by word and relation
SAMPLE, SMALL, SHORT, FLAT_DEPTH = 1000, 300, 50_000, 3


class Case:
    """A wordnet, a text, and words that the wordnet lacks with their right places."""

    def __init__(
        self, wordnet: list[Path], corpus: list[Path], work: Path, language: str = ""
    ) -> None:
        self.work, self.graph = work, Graph.from_records(formats.read(wordnet))
        self.language = languages.load(language or self.graph.language)
        self.words: list[Word] = []
        self.gold: Gold = defaultdict(set)
        self.tokens = work / "corpus"
        if not self.tokens.exists():
            store.build(corpus, self.tokens, self.language)

    @classmethod
    def from_folder(cls, path: Path, work: Path, words: str) -> "Case":
        case = cls([path / "wordnet.xml.gz"], [path / "corpus.txt.gz"], work)
        case.words = read_words(path / words)
        by_lemma = {(word.lemma, word.pos): word for word in case.words}
        for row in read_table(path / "gold.tsv", ["lemma", "pos", "relation", "synset"]):
            case.gold[by_lemma[row["lemma"], row["pos"]], row["relation"]].add(row["synset"])
        return case

    def hide_nouns(self) -> None:
        """Make the words and their gold from the wordnet itself, as `evaluate` does."""
        nouns = Taxonomy.of(self.graph, "n", self.language)
        holdout = hold_out(nouns, Vocabulary(self.text, Settings().min_frequency), seed=0)
        if holdout is None:
            sys.exit("The text has too few of the wordnet's nouns.")
        ids, known, test = nouns.inventory.ids, holdout.known, holdout.sets["test"]
        self.words = test.words
        for relation, answers in test.gold.items():
            for number, word in enumerate(self.words):
                self.gold[word, relation] = {ids[synset] for synset in in_row(answers, number)}
        whole, self.graph = self.graph, Graph(self.graph.language)
        for synset, node in whole.synsets.items():
            number = nouns.inventory.synset_numbers.get(synset)
            if number is None:
                self.graph.synsets[synset] = replace(node, lemmas=[])
            elif known.alive[number]:
                parents = [ids[parent] for parent in in_row(known.parents, number)]
                link = "instance_of" if node.instance_of else "hypernyms"
                self.graph.synsets[synset] = replace(Node("n", node.gloss), **{link: parents})
        for (lemma, pos), synsets in whole.senses.items():
            if pos != "n" or known.present[nouns.inventory.spelled[lemma]]:
                for synset in synsets:
                    self.graph.add_sense(lemma, synset)

    @cached_property
    def text(self) -> Text:
        lemmas = [lemma for lemma, _ in self.graph.senses] + [word.lemma for word in self.words]
        known = {self.language.normalise(lemma) for lemma in lemmas if " " not in lemma}
        return store.open_text([self.tokens], self.language, known)

    def cards(
        self, graph: Graph, words: list[Word], settings: Settings, fresh: bool = True, **more: Any
    ) -> list[Card]:
        """Vectors are kept from trial to trial, but not models: each has a wordnet of its own."""
        for model in self.work.glob("model-*") if fresh else ():
            model.unlink()
        return propose(graph, self.text, self.language, words, settings, self.work, **more).cards


def figures(cards: list[Card], gold: Gold) -> dict[str, float]:
    firsts = Attachments(np.full(len(cards), np.nan), np.full(len(cards), np.inf))
    in_five = 0
    for number, card in enumerate(cards):
        hypernyms = [place for place in card.places if place.relation.endswith("hypernym")]
        hypernyms.sort(key=lambda place: -place.confidence)
        hits = [place.target in gold[card.word, "hypernym"] for place in hypernyms[:5]]
        in_five += any(hits)
        if hits and hits[0]:
            firsts.distance[number] = 0
        if hits and hypernyms[0].calibrated:
            firsts.score[number] = hypernyms[0].confidence
    top1 = float(np.mean(firsts.distance == 0))
    found = {"words": len(cards), "top1": top1, "top5": in_five / len(cards)}
    if bins := firsts.calibration():
        gaps = [abs(one["confidence"] - one["accuracy"]) for one in bins]
        found |= {"surest_sixth": firsts.surest(1 / 6) or 0, "calibration_error": mean(gaps)}
    return found


def _leaves(case: Case) -> list[Word]:
    inner = case.graph.hyponyms().keys()
    return [
        word
        for word in case.words
        if not case.gold[word, "hyponym"] and not case.gold[word, "synonym"] & inner
    ]


def plain(case: Case, settings: Settings) -> Rows:
    """The case as it is."""
    cards, leaves = case.cards(case.graph, case.words, settings), set(_leaves(case))
    yield settings.method, figures(cards, case.gold)
    yield "leaves", figures([card for card in cards if card.word in leaves], case.gold)


def unlinked(case: Case, settings: Settings) -> Rows:
    """Nine synsets in ten lose their hypernyms, and some nouns among them are placed again."""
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
    """A reviewer who knows the gold decides half of the leaves."""
    yield from _replayed(case, deepcopy(case.graph), _leaves(case), settings)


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
    """Accept the right places on the card, or else reject them all and find one by hand."""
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
        graph.synsets[joined[-1]] = Node(word.pos, word.gloss, hypernyms=[parent])
    for synset in joined:
        graph.add_sense(word.lemma, synset)


def small(case: Case, settings: Settings) -> Rows:
    """The same in 300 synsets with no glosses: some right hypernyms, with a few children each."""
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
    """Only the corpus's first 50,000 tokens, which lack most of the listed ones."""
    sentences = np.searchsorted(case.text.starts[:-1], SHORT)
    file = case.work / "short.txt"
    file.write_text("\n".join(map(case.text.sentence, range(sentences))), encoding="utf-8")
    case = copy(case)
    del case.text
    case.tokens = case.work / "short"
    if not case.tokens.exists():
        store.build([file], case.tokens, case.language)
    yield settings.method, figures(case.cards(case.graph, case.words, settings), case.gold)


def unused(case: Case, settings: Settings) -> Rows:
    """Leaves whose one word the text never uses are placed without and with their glosses."""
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
    for trial in (plain, unlinked, replay, small, flat, no_glosses, short_text, unused)
}
