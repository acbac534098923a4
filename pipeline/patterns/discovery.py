"""Bacha's Algorithm 2: the words that link known hyponyms and hypernyms, tried out as patterns."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np

from pipeline.languages import Language
from pipeline.messages import gettext as _
from pipeline.patterns.tokens import COMMA, CONJUNCTION, MARK, NUMBER, ClassedToken, Reader
from pipeline.patterns.trial import Finding, Seed, Trial
from pipeline.progress import Progress, silent
from pipeline.text.corpus import Text
from pipeline.wordnet.graph import Graph

FARTHEST = 8  # tokens from one word of a seed to the other
LONGEST_CUE = 4
SENTENCES_A_SEED = 40
SEEDS, CANDIDATES, SHOWN = 600, 100, 30
RESERVED = frozenset("[]/*^")  # they mean something in the notation


def known_pairs(graph: Graph, language: Language, used: Collection[str]) -> dict[Seed, str]:
    """Each noun among `used` with the words above it, and the pair's top category."""
    words = {
        id: [word for word in map(language.normalise, node.lemmas) if word in used]
        for id, node in graph.synsets.items()
    }
    pairs: dict[Seed, str] = {}
    for synset, node in graph.synsets.items():
        if node.pos == "n" and words[synset] and (node.hypernyms or node.instance_of):
            above = [*node.instance_of, *graph.ancestors(next(iter(node.instance_of), synset))]
            category = (
                above[-4] if len(above) > 5 else above[-1]
            )  # the very top is "entity" for everything
            highs = [word for ancestor in above[:6] for word in words[ancestor]]
            pairs |= {
                (low, high): category for low in words[synset] for high in highs if low != high
            }
    return pairs


def draw_seeds(text: Text, known: dict[Seed, str]) -> list[Seed]:
    """Known pairs that meet in the text, taken from each top category in turn."""
    by_category = defaultdict(list)
    for seed in _meetings(text, known):
        by_category[known[seed]].append(seed)
    return [seed for seed in chain(*zip_longest(*by_category.values())) if seed][:SEEDS]


def discover(
    reader: Reader,
    seeds: Collection[Seed],
    known: Collection[Seed] = (),
    progress: Progress = silent,
) -> list[Finding]:
    """Candidate patterns, best first, as judged by the seeds and the other `known` pairs."""
    linked: dict[str, set[Seed]] = defaultdict(set)
    meetings = _meetings(reader.text, seeds)
    for seed, sentences in meetings.items():
        for sentence in sentences:
            for notation in _notations(reader.sentence(sentence), seed):
                linked[notation].add(seed)
    candidates = sorted(linked, key=lambda notation: (-len(linked[notation]), -len(notation)))[
        :CANDIDATES
    ]
    trial, findings = Trial(reader, seeds, known), []
    for done, notation in enumerate(candidates):
        progress(_("Trying out patterns"), done, len(candidates))
        sources = {sentence for seed in linked[notation] for sentence in meetings[seed]}
        if finding := trial.run(notation, sources):
            findings.append(finding)
            # A cue with other uses, such as Oromo "akka", may do with a plural and a list.
            strict = trial.run(notation.replace("H", "H:plural").replace("LIST", "LIST:2"), sources)
            if strict and strict.pairs < finding.pairs and strict.agreement >= finding.agreement:
                findings.append(strict)
    return sorted(findings, key=lambda finding: -finding.merit)[:SHOWN]


def _meetings(text: Text, pairs: Collection[Seed]) -> dict[Seed, list[int]]:
    """The sentences in which the two words of a pair stand near each other."""
    index, size = {lemma: i for i, lemma in enumerate(text.lemmas)}, len(text.lemmas)
    by_code = {
        index[low] * size + index[high]: (low, high)
        for low, high in pairs
        if low in index and high in index
    }
    codes = np.array(sorted(by_code), np.int64)
    wanted = np.isin(text.lemma_of, np.concatenate(np.divmod(codes, size)))
    places = np.flatnonzero(wanted[text.tokens])
    lemmas, sentences = (
        text.lemma_of[text.tokens[places]].astype(np.int64),
        np.searchsorted(text.starts, places, "right") - 1,
    )
    found: dict[Seed, list[int]] = defaultdict(list)
    for step in range(1, FARTHEST + 1):
        apart = places[step:] - places[:-step]
        near = np.flatnonzero(
            (apart > 1) & (apart <= FARTHEST) & (sentences[step:] == sentences[:-step])
        )
        for code in (
            lemmas[near] * size + lemmas[near + step],
            lemmas[near + step] * size + lemmas[near],
        ):
            hits = (
                codes[np.searchsorted(codes, code) % len(codes)] == code
                if len(near)
                else np.zeros(0, bool)
            )
            for hit, sentence in zip(
                code[hits].tolist(), sentences[near[hits]].tolist(), strict=True
            ):
                if len(found[by_code[hit]]) < SENTENCES_A_SEED:
                    found[by_code[hit]].append(sentence)
    return found


def _notations(tokens: Sequence[ClassedToken], seed: Seed) -> Iterator[str]:
    """Each short run of the words between a seed's two, as a pattern to try out."""
    lows, highs = (
        [i for i, token in enumerate(tokens) if token.lemma == lemma][:3] for lemma in seed
    )
    for low, high in ((low, high) for low in lows for high in highs if abs(low - high) <= FARTHEST):
        between = tokens[min(low, high) + 1 : max(low, high)]
        for start in range(len(between)):
            for end in range(start + 1, min(start + LONGEST_CUE, len(between)) + 1):
                cue = between[start:end]
                if any(
                    token.name or token.kind == NUMBER or RESERVED & set(token.spelling)
                    for token in cue
                ):
                    continue
                words = " ".join(token.spelling for token in cue)
                if cue[0].kind != COMMA and any(
                    t.kind not in (COMMA, CONJUNCTION, MARK) for t in cue
                ):
                    yield f"H [,] {words} LIST" if high < low else f"LIST [,] {words} H"
                elif (
                    cue[0].kind == CONJUNCTION
                    and low < high < len(tokens) - 1
                    and tokens[high + 1].spelling.isalpha()
                ):
                    yield f"LIST [,] {words} H {tokens[high + 1].spelling}"
