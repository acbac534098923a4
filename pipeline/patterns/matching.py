"""Finding a grammar's patterns in a text, in time linear in its length."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pipeline.messages import gettext as _
from pipeline.patterns.grammar import Pattern
from pipeline.patterns.notation import ANY, START, Cue, Shape, Step, parse
from pipeline.patterns.phrases import LEFT, RIGHT, Phrases, Term
from pipeline.patterns.prefilter import Prefilter
from pipeline.patterns.tokens import COMMA, CONJUNCTION, MARK, ClassedToken, Reader
from pipeline.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Match:
    pattern: Pattern
    sentence: int
    hypernym: Term
    hyponyms: tuple[Term, ...]
    skipped: int = 0  # tokens between the hypernym and its cue


@dataclass(frozen=True, slots=True)
class Link:
    """Where a pattern's linking words stand in a sentence."""

    pattern: Pattern
    shape: Shape
    start: int
    end: int
    weight: int  # its words other than punctuation and conjunctions


class Matcher:
    def __init__(self, reader: Reader, patterns: Iterable[Pattern]) -> None:
        self.reader = reader
        key = reader.language.normalise
        self._shapes = {pattern: parse(pattern.notation, key) for pattern in patterns}
        self._by_anchor = defaultdict(list)
        for pattern, shape in self._shapes.items():
            for spelling in shape.between[shape.anchor].choices[0]:
                self._by_anchor[spelling].append((pattern, shape))

    def matches(self, progress: Progress = silent) -> Iterator[Match]:
        sentences = self.sentences()
        for done, sentence in enumerate(sentences.tolist()):
            if done % 1000 == 0:
                progress(_("Matching patterns"), done, len(sentences))
            yield from self.in_sentence(sentence)

    def sentences(self) -> NDArray[np.int64]:
        """The sentences in which a pattern may match; only they are read."""
        return Prefilter(self.reader).sentences(self._shapes.values())

    def in_sentence(self, sentence: int) -> list[Match]:
        """The longest cue wins, and an "and" inside another match is only part of its list."""
        tokens = self.reader.sentence(sentence)
        phrases = Phrases(self.reader, tokens)
        cue_weight, matched = [0] * len(tokens), [False] * len(tokens)
        matches = []
        for link in sorted(
            self._links(tokens), key=lambda link: (-link.weight, link.start, -link.pattern.trust)
        ):
            cue = range(link.start, link.end)
            bare = not link.weight and not link.shape.after
            if any(cue_weight[i] > link.weight or (bare and matched[i]) for i in cue):
                continue
            match, span = _fill(link, phrases, sentence)
            for i in cue:
                cue_weight[i] = link.weight + bool(match)
            if match:
                matches.append(match)
                matched[span] = [True] * len(matched[span])
        return [_without_next_hypernym(match, matches) for match in matches]

    def _links(self, tokens: Sequence[ClassedToken]) -> Iterator[Link]:
        for at, token in enumerate(tokens):
            for pattern, shape in self._by_anchor.get(token.spelling, ()):
                end = _follow(shape.between[shape.anchor :], tokens, at, RIGHT)
                if (
                    end is not None
                    and (left := _follow(shape.between[: shape.anchor], tokens, at - 1, LEFT))
                    is not None
                ):
                    weight = sum(
                        word.kind not in (COMMA, CONJUNCTION, MARK)
                        for word in tokens[left + 1 : end]
                    )
                    yield Link(pattern, shape, left + 1, end, weight)


def _without_next_hypernym(match: Match, matches: list[Match]) -> Match:
    """In "cities such as Oslo, and fruits such as figs" the first list ends before "fruits"."""
    *others, last = match.hyponyms
    opens_another = others and any(other.hypernym.lemma == last.lemma for other in matches)
    return replace(match, hyponyms=tuple(others)) if opens_another else match


def _fill(link: Link, phrases: Phrases, sentence: int) -> tuple[Match | None, slice]:
    """Read both slots and the cues outside them. Gives any match, and the tokens it covers."""
    shape, tokens, skipped = link.shape, phrases.tokens, 0
    if shape.hypernym_first:
        hypernym, left, skipped = phrases.hypernym_before(link.start - 1)
        hyponyms, right = _hyponyms(shape, phrases, link.end, RIGHT)
    else:
        hyponyms, left = _hyponyms(shape, phrases, link.start - 1, LEFT)
        hypernym, right = phrases.hypernym_after(
            link.end, shape.after[0].choices[0] if shape.after else frozenset()
        )
    span = slice(left + 1, right)
    if (
        not hypernym
        or hypernym.name
        or (shape.plural and not hypernym.plural)
        or len(hyponyms) < shape.least
    ):
        return None, span
    if (
        _follow(shape.before, tokens, left, LEFT) is None
        or _follow(shape.after, tokens, right, RIGHT) is None
    ):
        return None, span
    others = tuple(
        {term.lemma: term for term in hyponyms if term.lemma.lower() != hypernym.lemma}.values()
    )
    return (Match(link.pattern, sentence, hypernym, others, skipped) if others else None), span


def _hyponyms(shape: Shape, phrases: Phrases, at: int, way: int) -> tuple[list[Term], int]:
    if not shape.single:
        return phrases.items(at, way)
    term, end = phrases.phrase(at, way)
    return [term] if term else [], end


def _follow(cue: Cue, tokens: Sequence[ClassedToken], at: int, way: int) -> int | None:
    """The position past a cue's longest reading. All advance together, so none backtracks."""
    places = {at}
    for step in cue[::way]:
        moved = {end for place in places if (end := _take(step, tokens, place, way)) is not None}
        places = places | moved if step.optional else moved
        if not places:
            return None
    return max(places) if way == RIGHT else min(places)


def _take(step: Step, tokens: Sequence[ClassedToken], at: int, way: int) -> int | None:
    for choice in step.choices[::way]:
        if not 0 <= at < len(tokens):
            return at if at < 0 and START in choice else None
        if tokens[at].spelling not in choice and (
            ANY not in choice or tokens[at].kind in (MARK, COMMA)
        ):
            return None
        at += way
    return at
