"""Train the concept ranker's shipped weights, or measure them on a language that they lack.

    python -m benchmarks.translation PIVOT FOLDER [--encoder MODEL] [--ship] \\
        --language TAG WORDNET CORPUS DICTIONARY... [--language ...]

Each wordnet's ids hold the pivot's offsets or interlingual ids. Write - for no corpus. FOLDER keeps
vectors between calls. Each language in turn is measured as a young project, with weights that were
trained and calibrated on the others, so there must be three. --ship first writes those of all.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache as remembered
from itertools import product
from pathlib import Path

import numpy as np

from pipeline import formats, languages
from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.attach.settings import Settings
from pipeline.concepts import evaluation, training
from pipeline.concepts.encoded import Encoded
from pipeline.concepts.evaluation import Answers
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.features import find_candidates
from pipeline.concepts.model import FIRST_RATE, SHIPPED, Examples, Model
from pipeline.concepts.pivot import Pivot
from pipeline.concepts.ranker import ConceptRanker, Translating
from pipeline.concepts.usage import Usage
from pipeline.concepts.words import KnownWords, word_of
from pipeline.dictionaries import DictionarySense, Options, read_dictionaries
from pipeline.encoder.models import fetch
from pipeline.encoder.vectors import Encoder
from pipeline.progress import silent
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.models import Models
from pipeline.text import store
from pipeline.vectors import cache
from pipeline.wordnet import records
from pipeline.wordnet.borrowing import counterparts
from pipeline.wordnet.graph import Graph, Node

# The states of a project that the weights must serve: the words that it has linked so far.
LINKED_WORDS = (0, 400, 6000)
EXAMPLES_A_LANGUAGE = 14_000
WITHOUT_COUNTS = 4  # one state in so many has a pivot with no counts of its senses
SIMULATED, KEPT_OF_A_GLOSS = "simulated", 0.4
MEASURED_WORDS, MEASURED_WITH = 1000, (0, 30, 100, 300, 6000)  # linked words
REVIEWED_CARDS, LINES_READ = 300, 5
Key = tuple[str, str]  # a lemma and its part of speech


@dataclass
class Case:
    language: languages.Language
    graph: Graph
    links: dict[str, str]
    usage: Usage
    dictionaries: dict[str, list[DictionarySense]]

    def known(
        self, pivot: Pivot, senses: list[DictionarySense], words: Iterable[Key] | None = None
    ) -> KnownWords:
        """With only these `words` of the wordnet, if they are given."""
        graph = self.graph
        if words is not None:
            graph = replace(graph, senses={word: graph.senses[word] for word in words})
        return KnownWords(graph, self.links, senses, pivot, self.language)

    def shuffled_words(self, seed: int) -> list[Key]:
        words = [word for word, own in self.graph.senses.items() if any(map(self.links.get, own))]
        return [words[number] for number in np.random.default_rng(seed).permutation(len(words))]


def read_wordnet(path: Path) -> tuple[Graph, list[records.Synset]]:
    stream = list(formats.read([path]))
    synsets = [record for record in stream if isinstance(record, records.Synset)]
    return Graph.from_records(stream), synsets


def read_case(arguments: list[str], concepts: list[records.Synset], folder: Path) -> Case:
    tag, wordnet, corpus, *files = arguments
    language, usage = languages.load(tag), Usage({})
    graph, synsets = read_wordnet(Path(wordnet))
    if corpus != "-":
        tokens = folder / f"tokens-{tag}"
        if not tokens.exists():
            store.build([Path(corpus)], tokens, language)
        lemmas = {language.normalise(lemma) for lemma, _ in graph.senses}
        text = store.open_text([tokens], language, lemmas)
        usage = Models(Inputs(graph, text, language, Settings(), folder)).usage
    dictionaries = read_dictionaries(list(map(Path, files)), Options(tag))
    senses = {dictionary.name: dictionary.senses for dictionary in dictionaries}
    return Case(language, graph, counterparts(synsets, concepts), usage, senses)


def examples(
    case: Case, pivots: list[Pivot], encoder: Encoder | None
) -> Iterator[tuple[str, Examples]]:
    """Other words for each state: with and without links, a text, an encoder and a dictionary.

    Each part comes with its dictionary's name.
    """
    # A project has a dictionary far more often than not.
    dictionaries = [*case.dictionaries, *case.dictionaries, SIMULATED, ""]
    states = list(product(dictionaries, LINKED_WORDS))
    sources = list(product([case.usage, Usage({})], [False, True] if encoder else [False]))
    size = EXAMPLES_A_LANGUAGE // len(states) // len(sources)
    for seed, (dictionary, linked) in enumerate(states):
        pivot = pivots[seed % WITHOUT_COUNTS == 1]
        if dictionary == SIMULATED:
            senses, answers = simulated_senses(case, pivot, seed, size * len(sources))
            words = list(map(word_of, senses))
        else:
            senses = case.dictionaries.get(dictionary, [])
            whole = Translating(pivot.graph, case.links)
            words, answers = training.training_words(case.known(pivot, senses), whole, seed)
        known = case.known(pivot, senses, case.shuffled_words(0)[:linked])
        encoded = Encoded(encoder, known, silent) if encoder else None
        for number, (usage, is_encoded) in enumerate(sources):
            evidence = Evidence(known, usage, encoded if is_encoded else None)
            own = np.arange(len(words))[number :: len(sources)][:size]
            parts = training.examples_of(evidence, [words[n] for n in own], answers[own], silent)
            yield from ((dictionary, part) for part in parts)


def simulated_senses(
    case: Case, pivot: Pivot, seed: int, count: int
) -> tuple[list[DictionarySense], Matrix]:
    """Real words, each in any sense of its translation, defined by scraps of that sense's gloss.

    A wordnet's links are mostly for a word's main sense, and alone they would teach that a
    definition matters little.
    """
    random, graph = np.random.default_rng(seed), pivot.graph
    real = next(iter(case.dictionaries.values()))
    distinct = list({sense.lemma: sense for sense in real if sense.translations}.values())
    senses: list[DictionarySense] = []
    answers = []
    for number in random.permutation(len(distinct)):
        sense = distinct[number]
        concepts = graph.senses.get((sense.translations[0], sense.pos or "n"), [])
        if len(concepts) < 2 or len(senses) == count:
            continue
        chances = 1 / np.sqrt(np.arange(1, len(concepts) + 1))
        concept = str(random.choice(concepts, p=chances / chances.sum()))
        node = graph.synsets[concept]
        stranger = graph.synsets[pivot.ids[random.integers(len(pivot.ids))]]
        hypernyms = [graph.synsets[parent].lemmas[0] for parent in node.hypernyms]
        scraps = [*hypernyms, *node.gloss.split(), *stranger.gloss.split()]
        definition = " ".join(word for word in scraps if random.random() < KEPT_OF_A_GLOSS)
        translations = sense.translations[:1]
        senses.append(
            DictionarySense(sense.lemma, node.pos, translations, "1", definition, definition)
        )
        answers.append([pivot.numbers[concept]])
    return senses, mx.from_lists(answers, len(pivot.ids))


class Trainer:
    """Models of some of the languages, which go by their numbers."""

    def __init__(self, parts: list[list[tuple[str, Examples]]], names: list[str]) -> None:
        self.parts, self.names = parts, names
        self.trained = remembered(self._trained)

    def _trained(self, languages: frozenset[int]) -> Model:
        joined = Examples.joined([part for n in sorted(languages) for _, part in self.parts[n]])
        return Model.untrained(joined, self.names, seed=1).trained(joined, FIRST_RATE, 1, silent)

    def to_ship(self, languages: frozenset[int]) -> Model:
        unseen = []
        for number in sorted(languages):
            real = Examples.joined([part for name, part in self.parts[number] if name != SIMULATED])
            stranger = self.trained(languages - {number})
            unseen.append((stranger.logits(real.features, real.mask), real))
        return self.trained(languages).cautious(unseen)


def report(case: Case, pivot: Pivot, encoder: Encoder | None, start: Model) -> None:
    words = case.shuffled_words(1)
    measured, others = words[:MEASURED_WORDS], words[MEASURED_WORDS:]
    for (name, senses), encodes in product(case.dictionaries.items(), {False, bool(encoder)}):
        answers = answers_of(case.known(pivot, senses, measured))

        def ranker(known: KnownWords, reviewed: Answers, encodes: bool = encodes) -> ConceptRanker:
            encoded = Encoded(encoder, known, silent) if encoder and encodes else None
            evidence = Evidence(known, case.usage, encoded)
            translating = Translating(pivot.graph, case.links, reviewed=reviewed)
            return ConceptRanker(evidence, training.learn(evidence, translating, 1, silent, start))

        rankers = {
            f"{count} linked": ranker(case.known(pivot, senses, others[:count]), {})
            for count in MEASURED_WITH
        }
        cards = answers_of(case.known(pivot, senses, others[:REVIEWED_CARDS]))
        graph = after_review(rankers["0 linked"], cards)
        known = KnownWords(graph, {id: id for id in graph.synsets}, senses, pivot, case.language)
        rankers[f"{REVIEWED_CARDS} reviewed"] = ranker(known, cards)
        rankers[f"{REVIEWED_CARDS} reviewed, by their links alone"] = ranker(known, {})
        for state, one in rankers.items():
            for method, metrics in evaluation.measure(one, answers).items():
                if method == "ranker" or state == "0 linked":
                    figures = " ".join(f"{key} {value or 0:.3g}" for key, value in metrics.items())
                    print(name, "encoder" if encodes else "alone", state, method, figures, sep="\t")


def answers_of(known: KnownWords) -> Answers:
    """The linked words as their cards would be."""
    words, answers = training.training_words(known, Translating(known.pivot.graph, {}), 0)
    return {
        word: {known.pivot.ids[concept] for concept in mx.in_row(answers, row)}
        for row, word in enumerate(words)
    }


def after_review(ranker: ConceptRanker, cards: Answers) -> Graph:
    """The wordnet of someone who accepts a card's first right line, and else skips the card."""
    graph = Graph("")
    for word, lines in zip(cards, ranker.concepts_for(list(cards), LINES_READ), strict=True):
        for concept in [line.concept for line in lines if line.concept in cards[word]][:1]:
            graph.synsets.setdefault(concept, Node(word.pos))
            graph.add_sense(word.lemma, concept)
    return graph


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pivot", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", nargs="+", action="append", required=True)
    parser.add_argument("--encoder")
    parser.add_argument("--ship", action="store_true")
    options = parser.parse_args()

    graph, concepts = read_wordnet(options.pivot)
    pivot = Pivot(graph)
    encoder = Encoder(fetch(options.encoder), options.folder) if options.encoder else None
    cases = [read_case(arguments, concepts, options.folder) for arguments in options.language]
    pivots = [pivot, Pivot(replace(graph, counts={}))]
    parts = [list(examples(case, pivots, encoder)) for case in cases]
    known = cases[0].known(pivot, [])
    names = find_candidates(Evidence(known, Usage({}), None), known.words[:1]).names
    trainer, everyone = Trainer(parts, names), frozenset(range(len(cases)))
    if options.ship:
        cache.save(SHIPPED, trainer.to_ship(everyone).arrays)
    for number, case in enumerate(cases):
        report(case, pivot, encoder, trainer.to_ship(everyone - {number}))


if __name__ == "__main__":
    main()
