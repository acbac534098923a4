"""Languages as data, a file each. A language without a file works too, with less help."""

import functools
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.text.normalise import is_plain, normalise, without_optional_marks
from pipeline.text.segmentation import SPACE_WITHIN_RUN
from pipeline.text.tokens import GLOTTAL_LETTERS, Tokeniser, is_word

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
    capitalises_nouns: bool
    dotless_i: bool  # I is the capital of ı, and İ that of i
    letters: str  # signs that words are written with
    distinct: str  # marks and letters that make another word here, though not in most of the script
    elisions: tuple[str, ...]  # the "l" of "l'homme"
    abbreviations: frozenset[str]  # without their full stop, which ends no sentence
    replacements: tuple[tuple[str, str], ...]  # made in every word
    stop_words: frozenset[str] = frozenset()
    # Made only where they turn an unknown word into a known one.
    variants: tuple[tuple[str, str], ...] = ()
    suffixes: tuple[Suffix, ...] = ()

    def normalise(self, text: str) -> str:
        """The key by which text, wordnet and vectors meet. `Text.spelling` leads back from it."""
        key = normalise(self.lower(text) if self.dotless_i else text)
        if self.replacements:
            key = self.replace(key)
        if not key.isascii() and (self._variant_letters or not is_plain(key)):
            key = without_optional_marks(key, self.distinct)
            if self._variant_letters:
                key = key.translate(self._variant_letters)
            if " " in key:
                key = SPACE_WITHIN_RUN.sub("", " ".join(key.split()))
        if self.elisions and "'" in key:
            key = self._elided.sub(r"\g<0> ", key)
        return key

    def lower(self, text: str) -> str:
        if self.dotless_i:
            text = text.replace("I\u0307", "i").replace("İ", "i").replace("I", "ı")
        return text.lower()

    def capitalise(self, word: str) -> str:
        first = "İ" if self.dotless_i and word[:1] == "i" else word[:1].title()
        return first + word[1:]

    def is_word(self, key: str) -> bool:
        return is_word(key, self.letters)

    @property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.letters, self.elisions)

    def replace(self, text: str) -> str:
        """Make the replacements in one pass, longest first, so that none feeds another."""
        return self._replace(text)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def bases(self, word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """What a key may be a form of, with the kinds of suffix taken off. Most are no words."""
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
        new = dict(self.replacements)
        old = re.compile("|".join(map(re.escape, sorted(new, key=len, reverse=True))))
        return functools.partial(old.sub, lambda found: new[found[0]])

    @functools.cached_property
    def _variant_letters(self) -> dict[int, str]:
        pairs = zip(*_read("_tags")["variant_letters"].get(self.code, ()), strict=True)
        return {ord(variant): kept for variant, kept in pairs if variant not in self.distinct}

    @functools.cached_property
    def _elided(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, self.elisions))})'(?=[^\W\d])")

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
    spelling = Language(
        tag=tag,
        code=code,
        name=data["name"] or tag,
        head_first=data["head_first"],
        capitalises_nouns=data["capitalises_nouns"],
        dotless_i=data["dotless_i"],
        letters=data["letters"],
        distinct=data["distinct"],
        elisions=tuple(data["elisions"]),
        abbreviations=frozenset(data["abbreviations"]),
        replacements=tuple((old, new) for old, new in data["replacements"]),
    )

    # The rest is compared with keys, so it is turned into keys.
    def key(written: str) -> str:
        return written if written.isascii() else spelling.normalise(written)

    elided = (f"{word}'" for word in spelling.elisions)
    suffixes = (Suffix(*suffix) for suffix in data["suffixes"])
    return replace(
        spelling,
        stop_words=frozenset([*map(key, data["stop_words"]), *elided]),
        variants=tuple((key(old), key(new)) for old, new in data["variants"] if key(old)),
        suffixes=tuple(
            Suffix(key(end), key(base), kind) for end, base, kind in suffixes if key(end)
        ),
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
    """What the product knows of a language, as plain values in the shape of overrides."""
    data, tags = _read(code), _read("_tags")
    values = {"name": data.get("name", "")}
    for setting in "head_first", "capitalises_nouns", "dotless_i":
        values[setting] = data.get(setting, code in tags[setting])
    for setting, default in ("letters", GLOTTAL_LETTERS), ("distinct", ""):
        values[setting] = data.get(setting, tags[setting].get(code, default))
    for setting in "stop_words", "abbreviations", "elisions":
        words = data.get(setting, tags.get(setting, {}).get(code, ""))
        values[setting] = sorted(set(words.split()))
    for setting in "replacements", "variants", "suffixes":
        values[setting] = data.get(setting, [])
    return values


@functools.lru_cache(maxsize=64)
def _read(name: str) -> dict[str, Any]:
    files = (path for path in FOLDER.glob("*.toml") if path.stem == name)
    return next((tomllib.loads(path.read_text(encoding="utf-8")) for path in files), {})
