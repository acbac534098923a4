"""The notation of a pattern: `H:plural [,] such as LIST`.

H is the hypernym, LIST its hyponyms and X a single hyponym. Any other word stands for itself,
`a/b` for either, `*` for any word and `^` for the start of a sentence. What is in [square brackets]
may be absent.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import regex

from pipeline.errors import InputError
from pipeline.limits import PATTERN_CHARACTERS
from pipeline.messages import gettext as _
from pipeline.text.normalise import normalise

ANY, START = "*", "^"
SLOT = regex.compile(r"(H|LIST|X)(?::(.*))?")
PART = regex.compile(r"\[[^\[\]]*\]|[\[\]]|[^\s\[\],]+(?:(?<=/),[^\s\[\]]*)?|,(?:/[^\s\[\]]+)?")


@dataclass(frozen=True, slots=True)
class Step:
    """A run of tokens, each one of a set of spellings."""

    choices: tuple[frozenset[str], ...]
    optional: bool = False

    @property
    def fixed(self) -> bool:
        return not self.optional and self.choices[0].isdisjoint((ANY, START))


Cue = tuple[Step, ...]


@dataclass(frozen=True)
class Shape:
    """Two slots, and the cues before, between and after them."""

    before: Cue
    between: Cue
    after: Cue
    hypernym_first: bool
    plural: bool  # the hypernym must be plural
    single: bool  # one hyponym, not a list
    least: int  # the fewest items that make a list

    @cached_property
    def anchor(self) -> int:
        """The first step between the slots that must be there. Matching starts from it."""
        return next(i for i, step in enumerate(self.between) if step.fixed)


def parse(notation: str, key: Callable[[str], str] = normalise) -> Shape:
    if len(notation) > PATTERN_CHARACTERS:
        raise InputError(
            _("A pattern may have at most %(most)s characters.", most=PATTERN_CHARACTERS)
        )
    cues: list[list[Step]] = [[]]
    slots: dict[str, str] = {}
    for part in PART.findall(notation):
        if slot := SLOT.fullmatch(part):
            slots[slot[1]] = slot[2] or ""
            cues.append([])
        else:
            cues[-1].append(_step(part, key))
    if len(cues) != 3 or len(slots) != 2 or "H" not in slots:
        raise InputError(
            _("A pattern needs one H (the hypernym) and one LIST or X (its hyponyms), in capitals.")
        )
    before, between, after = map(tuple, cues)
    if not any(step.fixed for step in between):
        raise InputError(
            _("Put at least one linking word between the two slots, outside square brackets.")
        )
    if any(START in choice for step in before[1:] + between + after for choice in step.choices):
        raise InputError(_("^ is the start of a sentence, so it can only come first."))
    return Shape(
        before,
        between,
        after,
        next(iter(slots)) == "H",
        _plural(slots),
        "X" in slots,
        _least(slots),
    )


def _step(part: str, key: Callable[[str], str]) -> Step:
    if part in "[]":
        raise InputError(_("Each [ needs its ], and square brackets cannot be inside one another."))
    optional = part.startswith("[")
    words = PART.findall(part[1:-1]) if optional else [part]
    if not words or any(SLOT.fullmatch(word) for word in words):
        raise InputError(
            _("Square brackets hold words that may be absent; they cannot be empty or hold a slot.")
        )
    choices = tuple(frozenset(map(key, word.split("/"))) for word in words)
    if any("" in choice for choice in choices):
        raise InputError(_("Write alternatives with no spaces around the stroke, as in and/or."))
    return Step(choices, optional)


def _plural(slots: dict[str, str]) -> bool:
    if slots["H"] not in ("", "plural"):
        raise InputError(_("The only condition on H is H:plural."))
    return bool(slots["H"])


def _least(slots: dict[str, str]) -> int:
    least = slots.get("LIST") or "1"
    if slots.get("X") or not regex.fullmatch("[1-9]", least):
        raise InputError(
            _("The only condition on hyponyms is their least number, from LIST:1 to LIST:9.")
        )
    return int(least)
