"""How a language defines and derives words: one file each beside this module.

A language without a file gets drafts only from sentences that name the word's hypernym.
"""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Shape(NamedTuple):
    """Words of one part of speech around a stem. "n:un*ness" in a file."""

    pos: str
    prefix: str
    suffix: str


class Formation(NamedTuple):
    """A word of the first shape has this relation to the word of the second with its stem."""

    relation: str
    source: Shape
    target: Shape


@dataclass(frozen=True)
class Cues:
    articles: tuple[str, ...] = ()
    copulas: tuple[str, ...] = ()  # between a term and its definition
    aliases: tuple[str, ...] = ()  # between a term and another name for it
    beginnings: tuple[tuple[str, str, str], ...] = ()  # pos, a regex on the hypernym, the gloss
    formations: tuple[Formation, ...] = ()


@functools.lru_cache(maxsize=64)
def cues_of(code: str) -> Cues:
    path = next((path for path in FOLDER.glob("*.toml") if path.stem == code), None)
    if path is None:
        return Cues()
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    formations = []
    for relation, rules in data.get("formations", {}).items():
        for rule in rules:
            source, arrow, target = rule.split()
            formations.append(Formation(relation, _shape(source), _shape(target)))
            if arrow == "<>":
                formations.append(Formation(relation, _shape(target), _shape(source)))
    return Cues(
        articles=tuple(data.get("articles", ())),
        copulas=tuple(data.get("copulas", ())),
        aliases=tuple(data.get("aliases", ())),
        beginnings=tuple(map(tuple, data.get("beginnings", ()))),
        formations=tuple(formations),
    )


def _shape(text: str) -> Shape:
    pos, _colon, affixes = text.partition(":")
    prefix, _stem, suffix = affixes.partition("*")
    return Shape(pos, prefix, suffix)
