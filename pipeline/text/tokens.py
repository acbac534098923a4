"""Text into words, numbers and punctuation."""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

import regex

from pipeline import limits
from pipeline.text.segmentation import DIVIDER

# Unicode has these as letters, but some languages' writers use them as quotation marks.
GLOTTAL_LETTERS = "ʻʼ"
# Marks of length and tone that Unicode has as symbols, less the accents that stand alone.
MODIFIERS = r"[[\p{Sk}&&[\u02b0-\u02ff\ua700-\ua78a]]--[\u02d8-\u02dd]]"
CONTINUING = rf"\p{{M}}{MODIFIERS}\u200c\u200d׳՛՜՞"
JOINER = r"""(?:[-‐‑־'’ʼ‘ʻ`´_·״]|(?<=\p{Hebrew})"(?=\p{Hebrew}))"""
TOKEN = r"""
      (?:https?://|www\.)\S*[\w/] | [\w.+-]{1,64}+@\w+\.[\w.-]*\w | [@\#]\w+  # addresses, handles
    | \p{L}{1,2}\.(?:\p{L}\.|\p{Ll}{2,3}\.)+                                  # e.g.  f.eks.  U.S.
    | \d+(?:[.,:]\d+)+
    | %s
    | \.{2,} | ፡፡ | :: | \X
"""
# Nine chunks in ten are a Latin, Greek or Cyrillic word and at most a sign at each end, which
# `re` splits sooner.
SIMPLE = re.compile(r'([("«“])?([A-Za-zÀ-ÖØ-öø-ʯΑ-ΡΣ-ωЀ-ҁ]+)([)"»”])?([.,;:!?])?')
INVISIBLE = regex.compile(
    r"\x1b\[[\d;]*m|[\p{Cc}\p{Cs}\p{Bidi_Control}\u00ad\u200b\u2060\ufeff\ufffe\uffff]"
)
IDLE_DIVIDERS = re.compile(rf"(?<!\S){DIVIDER}+|{DIVIDER}(?={DIVIDER})")
WORD = regex.compile(rf"""'?\p{{L}}[\p{{L}}{CONTINUING}'"·. \-]*""", regex.V1)


class Token(NamedTuple):
    """A token that a tagger has read."""

    form: str
    lemma: str = ""
    tag: str = ""  # n, v, a, r, p for a name, x for any other
    spaced: bool = True  # false if it touches the token before


Passage = str | list[Token]  # a paragraph of running text, or a tagged sentence


class Tokeniser:
    """`letters` are signs that a language writes its words with. `elisions` are the words that
    lean on the next with an apostrophe: the "l" of "l'homme"."""

    def __init__(self, letters: str = GLOTTAL_LETTERS, elisions: Collection[str] = ()) -> None:
        self.signs = frozenset(letters) - set(GLOTTAL_LETTERS)  # SIMPLE never matches those
        self.pattern = _pattern(letters, tuple(sorted(elisions)))

    def tokenise(self, text: str) -> list[str]:
        return [token for chunk in chunks(text) for token in self.split(chunk)]

    def split(self, chunk: str) -> list[str]:
        """The tokens between two spaces. One that is past the limit comes in pieces."""
        most = limits.TOKEN_CHARACTERS
        simple = len(chunk) <= most and SIMPLE.fullmatch(chunk)
        if simple and (not self.signs or self.signs.isdisjoint(chunk)):
            return [*filter(None, simple.groups())]
        tokens: list[str] = self.pattern.findall(visible(chunk))
        if len(chunk) > most:
            return [token[at : at + most] for token in tokens for at in range(0, len(token), most)]
        return tokens


@functools.lru_cache(maxsize=16)
def _pattern(letters: str, elisions: tuple[str, ...]) -> regex.Pattern[str]:
    own = "".join(f"\\U{ord(sign):08x}" for sign in letters)
    letter = rf"[[[\p{{L}}\p{{N}}]--[{GLOTTAL_LETTERS}]]{own}]"
    run = rf"{letter}[{letter}{CONTINUING}]*+"
    word = rf"{run}(?:{JOINER}{run})*+"
    if elisions:
        word = rf"(?i:{'|'.join(map(regex.escape, elisions))})['’ʼ´`](?=\p{{L}}) | {word}"
    return regex.compile(TOKEN % word, regex.VERBOSE | regex.V1)


def chunks(text: str) -> list[str]:
    """What stands between spaces. One that touches the chunk before begins with a DIVIDER."""
    if DIVIDER in text:
        text = IDLE_DIVIDERS.sub("", text).replace(DIVIDER, " " + DIVIDER)
    return text.split()


def visible(text: str) -> str:
    return text if text.isprintable() else INVISIBLE.sub("", text)


def is_word(key: str, letters: str = "") -> bool:
    """False for punctuation, numbers and addresses. `letters` are a language's further signs."""
    if key.isalpha() or WORD.fullmatch(key):
        return True
    rest = "".join(character for character in key if character not in letters)
    return rest != key and bool(WORD.fullmatch(rest))
