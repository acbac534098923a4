"""A language's patterns, and the little grammar that finds where their phrases begin and end."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from pipeline import languages
from pipeline.text.normalise import normalise

FOLDER = languages.FOLDER / "patterns"


@dataclass(frozen=True, slots=True)
class Pattern:
    name: str
    notation: str
    trust: float = 0.5  # roughly the share of its matches that are right
    on: bool = True


@dataclass(frozen=True)
class Grammar:
    """In a list of words, "-x" is an ending. A word outranks an ending, and longer shorter."""

    patterns: tuple[Pattern, ...] = ()
    conjunctions: tuple[str, ...] = ()  # they join a list; an ending is a clitic
    pair_joiners: tuple[str, ...] = ()  # they join only fixed pairs, as in Oromo "kuduraaf muduraa"
    plurals: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()  # exceptions to the other lists
    verbs: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()
    # Endings of a noun that completes the one before it: "meeshaa manaa".
    genitives: tuple[str, ...] = ()
    # If given, the only endings of a noun or adjective in a dictionary.
    base_forms: tuple[str, ...] = ()
    infinitives: tuple[str, ...] = ()  # and of a verb
    vague: tuple[str, ...] = ()  # nouns that say nothing as a hypernym or hyponym: "thing", "kind"
    before_nouns: tuple[str, ...] = ()  # articles, by which the corpus shows its nouns
    before_verbs: tuple[str, ...] = ()

    def keyed(self, language: languages.Language) -> "Grammar":
        """With its words as the keys that the language's text has."""
        lists = {name: tuple(map(language.normalise, getattr(self, name))) for name in WORD_LISTS}
        return Grammar(self.patterns, **lists)


WORD_LISTS = tuple(field.name for field in fields(Grammar) if field.name != "patterns")


def endings(entries: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(entry.lstrip("-") for entry in entries)


def shipped(code: str) -> dict[str, Any]:
    """A language's data in the shape of overrides: patterns as dicts, each list as a string."""
    file = next((path for path in FOLDER.glob("*.toml") if path.stem == code), None)
    data = tomllib.loads(file.read_text("utf-8")) if file else {}
    lists = {name: " ".join(data.get(name, "").split()) for name in WORD_LISTS}
    return {
        "patterns": [asdict(Pattern(**pattern)) for pattern in data.get("patterns", [])],
        **lists,
    }


def load(code: str, overrides: Mapping[str, Any] | None = None) -> Grammar:
    """Each key of `overrides` replaces that of the shipped data."""
    data = shipped(code) | dict(overrides or {})
    lists = {name: tuple(map(normalise, data[name].split())) for name in WORD_LISTS}
    return Grammar(tuple(Pattern(**pattern) for pattern in data["patterns"]), **lists)
