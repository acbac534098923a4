"""Train the concept ranker's shipped weights, or measure them on a language that they lack.

    python -m benchmarks.translation PIVOT FOLDER [--encoder MODEL] [--ship] \\
        --language TAG WORDNET CORPUS DICTIONARY... [--language ...]

Each wordnet's ids hold the pivot's offsets or interlingual ids. Write - for no corpus. FOLDER keeps
vectors between calls. Without --ship, each language in turn is measured as a project that has no
links yet, with weights that were trained on the others.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from pipeline import formats, languages
from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.attach.settings import Settings
from pipeline.concepts import evaluation, training
from pipeline.concepts.encoded import Encoded
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.features import find_candidates
from pipeline.concepts.model import FIRST_RATE, SHIPPED, Examples, Model
from pipeline.concepts.pivot import Pivot
from pipeline.concepts.ranker import ConceptRanker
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
from pipeline.wordnet.graph import Graph

# The states of a project that the weights must serve: the share of its links that it has so far.
LINK_SHARES = (0, 0.1, 1)
EXAMPLES_A_LANGUAGE = 14_000
WITHOUT_COUNTS = 4  # one state in so many has a pivot with no counts of its senses
SIMULATED, KEPT_OF_A_GLOSS = "simulated", 0.4
MEASURED_WORDS = 1500


@dataclass
class Case:
    language: languages.Language
    graph: Graph
    links: dict[str, str]
    usage: Usage
    dictionaries: dict[str, list[DictionarySense]]

    def known(self, pivot: Pivot, senses: list[DictionarySense], link_share: float) -> KnownWords:
        kept = np.random.default_rng(0).random(len(self.links)) < link_share
        links = dict(link for link, keep in zip(self.links.items(), kept, strict=True) if keep)
        return KnownWords(self.graph, links, senses, pivot, self.language)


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


def examples(case: Case, pivots: list[Pivot], encoder: Encoder | None) -> Iterator[Examples]:
    """Other words for each state: with and without links, a text, an encoder and a dictionary."""
    # A project has a dictionary far more often than not.
    dictionaries = [*case.dictionaries, *case.dictionaries, SIMULATED, ""]
    states = list(product(dictionaries, LINK_SHARES))
    sources = list(product([case.usage, Usage({})], [False, True] if encoder else [False]))
    size = EXAMPLES_A_LANGUAGE // len(states) // len(sources)
    for seed, (dictionary, link_share) in enumerate(states):
        pivot = pivots[seed % WITHOUT_COUNTS == 1]
        if dictionary == SIMULATED:
            senses, answers = simulated_senses(case, pivot, seed, size * len(sources))
            words = list(map(word_of, senses))
        else:
            senses = case.dictionaries.get(dictionary, [])
            words, answers = training.training_words(case.known(pivot, senses, 1), (), seed)
        known = case.known(pivot, senses, link_share)
        encoded = Encoded(encoder, known, silent) if encoder else None
        for number, (usage, is_encoded) in enumerate(sources):
            evidence = Evidence(known, usage, encoded if is_encoded else None)
            own = np.arange(len(words))[number :: len(sources)][:size]
            yield from training.examples_of(evidence, [words[n] for n in own], answers[own], silent)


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
    senses, answers = [], []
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
        senses.append(DictionarySense(sense.lemma, node.pos, translations, "1", *[definition] * 2))
        answers.append([pivot.numbers[concept]])
    return senses, mx.from_lists(answers, len(pivot.ids))


def train(parts: list[Examples], names: list[str]) -> Model:
    joined = Examples.joined(parts)
    return Model.untrained(joined, names, seed=1).trained(joined, FIRST_RATE, 1, silent)


def report(case: Case, pivot: Pivot, encoder: Encoder | None, model: Model) -> None:
    for dictionary, senses in case.dictionaries.items():
        whole, known = case.known(pivot, senses, 1), case.known(pivot, senses, 0)
        rows = np.random.default_rng(1).permutation(np.flatnonzero(whole.is_linked))
        answers = {
            whole.words[row]: {pivot.ids[concept] for concept in whole.links[[row]].indices}
            for row in rows[:MEASURED_WORDS]
        }
        for encoded in [None, Encoded(encoder, known, silent)] if encoder else [None]:
            ranker = ConceptRanker(Evidence(known, case.usage, encoded), model)
            for method, metrics in evaluation.measure(ranker, answers).items():
                figures = " ".join(f"{name} {value or 0:.3g}" for name, value in metrics.items())
                print(dictionary, "with encoder" if encoded else "alone", method, figures)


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
    known = cases[0].known(pivot, [], 1)
    names = find_candidates(Evidence(known, Usage({}), None), known.words[:1]).names
    if options.ship:
        cache.save(SHIPPED, train([part for own in parts for part in own], names).arrays)
        return
    for case, left_out in zip(cases, parts, strict=True):
        others = [part for own in parts if own is not left_out for part in own]
        report(case, pivot, encoder, train(others, names))


if __name__ == "__main__":
    main()
