"""From a text to ranked pairs. No wordnet has a say in them, so they are kept between runs."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pipeline.allocation import bulk_allocation
from pipeline.languages import Language
from pipeline.patterns.confidence import Fit
from pipeline.patterns.grammar import Grammar
from pipeline.patterns.matching import Match, Matcher
from pipeline.patterns.notation import parse
from pipeline.patterns.pairs import gather, similar_items
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress, silent
from pipeline.text.corpus import Text
from pipeline.vectors import cache, space

VERSION = 5  # raise it when the same text and patterns would give other pairs


class Found(NamedTuple):
    hyponym: str  # a base form, as the text spells it
    hypernym: str
    instance: bool
    confidence: float
    pattern: str  # the one that matched in `sentence`
    sentence: int


def extract(
    text: Text,
    language: Language,
    grammar: Grammar,
    folder: Path,
    filtered: bool = False,
    progress: Progress = silent,
    train: Callable[[], space.Space] | None = None,
) -> list[Found]:
    """Every pair once, surest first; with `filtered`, only those that pass the word2vec filter.

    `train` gives a run's own vectors, in place of those with the default settings.
    """

    def compute() -> list[Found]:
        vectors = train() if train else space.train(text, folder, progress=progress)
        matches = find_matches(Reader(text, language, grammar), progress)
        return rank(similar_items(matches, vectors) if filtered else matches, vectors)

    return _kept(
        folder, "filtered-pairs" if filtered else "pairs", text, language, grammar, compute
    )


def from_lists(text: Text, language: Language, grammar: Grammar, folder: Path) -> list[Found]:
    """The quick part of `extract`: only the patterns that take a list, and no word vectors."""
    lists = replace(
        grammar,
        patterns=tuple(p for p in grammar.patterns if p.on and not parse(p.notation).single),
    )
    if not lists.patterns:
        return []
    return _kept(
        folder,
        "list-pairs",
        text,
        language,
        lists,
        lambda: rank(find_matches(Reader(text, language, lists)), space.EMPTY),
    )


def find_matches(reader: Reader, progress: Progress = silent) -> list[Match]:
    return list(
        Matcher(reader, [pattern for pattern in reader.grammar.patterns if pattern.on]).matches(
            progress
        )
    )


def rank(matches: Iterable[Match], vectors: space.Space) -> list[Found]:
    pairs = gather(matches)
    fit = Fit(pairs, vectors)
    found = [
        Found(
            p.hyponym,
            p.hypernym,
            p.instance,
            fit.confidence(p),
            p.best.match.pattern.name,
            p.best.match.sentence,
        )
        for p in pairs
    ]
    return sorted(found, key=lambda pair: -pair.confidence)


def _kept(
    folder: Path,
    kind: str,
    text: Text,
    language: Language,
    grammar: Grammar,
    compute: Callable[[], list[Found]],
) -> list[Found]:
    rules = (
        replace(language, stop_words=frozenset(), abbreviations=frozenset()),
        sorted(language.stop_words),
    )
    path = cache.entry(folder, kind, VERSION, text.fingerprint, grammar, rules)
    with bulk_allocation():
        if not path.exists():
            cache.save(path, {"json": np.frombuffer(json.dumps(compute()).encode(), np.uint8)})
        rows = json.loads(cache.load(path)["json"].tobytes())
        return [_spelled(Found(*row), text) for row in rows]


def _spelled(pair: Found, text: Text) -> Found:
    hyponym = pair.hyponym if pair.instance else text.spelling(pair.hyponym, "n")
    return pair._replace(hyponym=hyponym, hypernym=text.spelling(pair.hypernym, "n"))
