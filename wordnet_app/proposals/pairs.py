"""Running a project's patterns over its text."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import gettext as _

from pipeline.files.tables import write_table
from pipeline.languages import Language
from pipeline.patterns import discovery, extraction
from pipeline.patterns.grammar import Pattern
from pipeline.patterns.matching import Match, Matcher
from pipeline.patterns.scoring import Score, score
from pipeline.patterns.tokens import Reader
from pipeline.progress import Progress
from pipeline.text.corpus import Text
from wordnet_app.models import Project
from wordnet_app.proposals.patterns import grammar_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import folders_of, text_of
from wordnet_app.wordnet.graphs import graph_of

COLUMNS = ["hyponym", "hypernym", "confidence", "pattern", "sentence", "relation"]
PREVIEW_SENTENCES, PREVIEW_MATCHES = 1500, 20


@dataclass(frozen=True)
class Preview:
    matches: list[tuple[Match, str]]  # each with its sentence
    total: int
    estimated: bool  # the total comes from a sample


def write_pairs(project: Project, path: Path, filtered: bool, progress: Progress) -> int:
    text = text_of(project)
    pairs = _extract(project, text, filtered, progress)
    relations = {False: "hypernym", True: "instance_hypernym"}
    rows = (
        (
            p.hyponym,
            p.hypernym,
            f"{p.confidence:.4f}",
            p.pattern,
            text.sentence(p.sentence),
            relations[p.instance],
        )
        for p in pairs
    )
    write_table(path, COLUMNS, rows, for_scripts=True)
    return len(pairs)


def score_pairs(
    project: Project, gold: Sequence[tuple[str, str]], progress: Progress
) -> list[Score]:
    """Without the filter, with it, and for as many of the surest pairs as the filter leaves."""
    text, normalise = text_of(project), language_of(project).normalise
    every, filtered = (_extract(project, text, filtered, progress) for filtered in (False, True))
    right = set(_base_forms(text, language_of(project), gold))
    return [
        score({(normalise(pair.hyponym), normalise(pair.hypernym)) for pair in pairs}, right)
        for pairs in (every, filtered, every[: len(filtered)])
    ]


def discover(
    project: Project, typed: Sequence[tuple[str, str]], progress: Progress
) -> tuple[list[discovery.Seed], list[discovery.Finding]]:
    """The seeds, drawn from the wordnet if none are typed, and the patterns that they lead to."""
    progress(_("Looking for the seed pairs"))
    text, language = text_of(project), language_of(project)
    known = discovery.known_pairs(graph_of(project.wordnet_id), language, set(text.lemmas))
    seeds = _base_forms(text, language, typed) or discovery.draw_seeds(text, known)
    return seeds, discovery.discover(
        Reader(text, language, grammar_of(project)), seeds, known, progress
    )


def preview(project: Project, notation: str) -> Preview:
    """Quick enough to follow typing: only a sample of the sentences is read."""
    lists = {name: words for name, words in (project.patterns or {}).items() if name != "patterns"}
    reader = _reader(
        project,
        json.dumps([project.wordnet_id, list(map(str, folders_of(project))), lists]),
        language_of(project),
    )
    matcher = Matcher(reader, [Pattern("", notation)])
    sentences = matcher.sentences()
    stride = len(sentences) // PREVIEW_SENTENCES + 1
    matches = [
        match
        for sentence in sentences[::stride].tolist()
        for match in matcher.in_sentence(sentence)
    ]
    shown = matches[:: len(matches) // PREVIEW_MATCHES or 1][:PREVIEW_MATCHES]
    return Preview(
        [(match, reader.text.sentence(match.sentence)) for match in shown],
        len(matches) * stride,
        stride > 1,
    )


@functools.lru_cache(maxsize=1)
def _reader(project: Project, basis: str, language: Language) -> Reader:
    return Reader(text_of(project), language, grammar_of(project))


def _extract(
    project: Project, text: Text, filtered: bool, progress: Progress
) -> list[extraction.Found]:
    return extraction.extract(
        text, language_of(project), grammar_of(project), project.cache_folder, filtered, progress
    )


def _base_forms(
    text: Text, language: Language, pairs: Sequence[tuple[str, str]]
) -> list[tuple[str, str]]:
    """People type pairs as they met them: "dogs", "animals"."""
    lemma_of = dict(
        zip(
            map(language.normalise, text.forms),
            map(text.lemmas.__getitem__, text.lemma_of),
            strict=True,
        )
    )
    lemma_of.update(zip(text.lemmas, text.lemmas, strict=True))
    normalised = ((language.normalise(low), language.normalise(high)) for low, high in pairs)
    return [(lemma_of.get(low, low), lemma_of.get(high, high)) for low, high in normalised]
