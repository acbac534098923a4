"""The whole way from a text to ranked pairs."""

from collections.abc import Iterable

from pipeline.patterns.confidence import Fit
from pipeline.patterns.matching import Match, Matcher
from pipeline.patterns.pairs import Pair, gather
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress, silent
from pipeline.vectors.space import Space


def find_matches(reader: Reader, progress: Progress = silent) -> list[Match]:
    return list(Matcher(reader, [pattern for pattern in reader.grammar.patterns if pattern.on]).matches(progress))


def rank(matches: Iterable[Match], space: Space) -> list[Pair]:
    """Each pair once, with its confidence, surest first."""
    pairs = gather(matches)
    fit = Fit(pairs, space)
    for pair in pairs:
        pair.confidence = fit.confidence(pair)
    return sorted(pairs, key=lambda pair: -pair.confidence)
