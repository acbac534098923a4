"""Languages as data: one file each beside this module. A language without a file works too, with less help."""

import functools
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.text.normalise import normalise

FOLDER = Path(__file__).parent
STACKED_SUFFIXES = 3
SHORTEST_STEM = 3


class Suffix(NamedTuple):
    """A word in `ending` may be a form of the word that has `base` in its place."""

    ending: str
    base: str = ""
    kind: str = ""  # "plural", "nominative"


@dataclass(frozen=True)
class Language:
    tag: str
    code: str  # the name of its data file and of its dictionary: "nb" for no, nob and nb-NO
    name: str
    head_first: bool  # "meeshaa manaa" is a meeshaa, where a "house tool" is a tool
    stop_words: frozenset[str]
    abbreviations: frozenset[str]  # without their full stop, which ends no sentence
    replacements: tuple[tuple[str, str], ...]  # made in every word
    variants: tuple[
        tuple[str, str], ...
    ]  # made only where they turn an unknown word into a known one
    suffixes: tuple[Suffix, ...]

    def normalise(self, text: str) -> str:
        text = normalise(text)
        return self._replace(text) if self.replacements else text

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def bases(self, word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """What a normalised word may be a form of, with the kinds of suffix taken off. Most of these are no words."""
        seen, level = {word}, [(word, tuple[str, ...]())]
        for _ in range(STACKED_SUFFIXES):
            forms, level = level, []
            for form, kinds in forms:
                for ending, base, kind in self._suffixes_ending(form[-2:]):
                    if form.endswith(ending, SHORTEST_STEM) and kind not in kinds:
                        found = form[: -len(ending)] + base
                        if found not in seen:
                            seen.add(found)
                            level.append((found, (*kinds, kind) if kind else kinds))
            if not level:
                return
            yield from level

    @functools.cached_property
    def _replace(self) -> Callable[[str], str]:
        """In one pass, longest first, so that no replacement feeds another."""
        new = dict(self.replacements)
        old = re.compile("|".join(map(re.escape, sorted(new, key=len, reverse=True))))
        return functools.partial(old.sub, lambda found: new[found[0]])

    @functools.cached_property
    def _suffixes_ending(self) -> Callable[[str], list[Suffix]]:
        """Those that a word with these last two letters may have."""
        return functools.cache(
            lambda end: [suffix for suffix in self.suffixes if end.endswith(suffix.ending[-2:])]
        )


def load(tag: str, overrides: Mapping[str, Any] | None = None) -> Language:
    """The language of a BCP 47 tag. Each key of `overrides` replaces that of the data file."""
    code = code_of(tag)
    data = shipped(code) | dict(overrides or {})
    return Language(
        tag=tag,
        code=code,
        name=data["name"] or tag,
        head_first=data["head_first"],
        stop_words=frozenset(data["stop_words"]),
        abbreviations=frozenset(data["abbreviations"]),
        replacements=tuple((old, new) for old, new in data["replacements"]),
        variants=tuple((old, new) for old, new in data["variants"]),
        suffixes=tuple(Suffix(*suffix) for suffix in data["suffixes"]),
    )


def code_of(tag: str) -> str:
    primary = tag.replace("_", "-").partition("-")[0].strip().lower()
    if len(primary) == 3 and primary.isascii() and primary.isalpha():
        from langcodes import standardize_tag

        primary = standardize_tag(primary, macro=True).partition("-")[0]
    return next(
        (code for code, others in _read("_tags")["aliases"].items() if primary in others), primary
    )


def shipped(code: str) -> dict[str, Any]:
    """What the product knows of a language, as plain values in the shape that overrides take."""
    data = _read(code)
    return {
        "name": data.get("name", ""),
        "head_first": data.get("head_first", code in _read("_tags")["head_first"]),
        **{key: sorted(set(data.get(key, "").split())) for key in ("stop_words", "abbreviations")},
        **{key: data.get(key, []) for key in ("replacements", "variants", "suffixes")},
    }


@functools.lru_cache(maxsize=64)
def _read(name: str) -> dict[str, Any]:
    files = (path for path in FOLDER.glob("*.toml") if path.stem == name)
    return next((tomllib.loads(path.read_text(encoding="utf-8")) for path in files), {})
