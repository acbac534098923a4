"""The whole way from a text to ranked pairs."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from pipeline.languages import Language
from pipeline.patterns.confidence import Fit
from pipeline.patterns.grammar import Grammar
from pipeline.patterns.matching import Match, Matcher
from pipeline.patterns.pairs import Pair, gather
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress, silent
from pipeline.text.corpus import Text
from pipeline.vectors import cache
from pipeline.vectors.space import Space


def find_matches(reader: Reader, progress: Progress = silent) -> list[Match]:
    return list(Matcher(reader, [pattern for pattern in reader.grammar.patterns if pattern.on]).matches(progress))


def supported_pairs(
    text: Text, language: Language, grammar: Grammar, folder: Path
) -> list[tuple[str, str, float, int]]:
    """Hyponym, hypernym, support and best sentence, normalised and kept in `folder`. No wordnet has a say in them."""

    def compute() -> cache.Arrays:
        pairs = gather(find_matches(Reader(text, language, grammar)))
        return {
            "hyponym": np.array([language.normalise(pair.hyponym) for pair in pairs], str),
            "hypernym": np.array([pair.hypernym for pair in pairs], str),
            "support": np.array([pair.support for pair in pairs]),
            "sentence": np.array([pair.best.match.sentence for pair in pairs]),
        }

    path = cache.entry(folder, "pairs", text.fingerprint, grammar, language.head_first, sorted(language.stop_words))
    return list(zip(*(column.tolist() for column in cache.cached(path, compute).values()), strict=True))


def rank(matches: Iterable[Match], space: Space) -> list[Pair]:
    """Each pair once, with its confidence, surest first."""
    pairs = gather(matches)
    fit = Fit(pairs, space)
    for pair in pairs:
        pair.confidence = fit.confidence(pair)
    return sorted(pairs, key=lambda pair: -pair.confidence)
