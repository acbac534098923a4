"""Text into words, numbers and punctuation."""

import re
from typing import NamedTuple

import regex

from pipeline import limits

UNSPACED = r"\p{Han}\p{Hiragana}"  # with no spaces to go by, each character is a token
LETTERS = (
    rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}ʼʻ]][[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}ʼʻ]]*+"
)
TOKEN = regex.compile(
    rf"""
      (?:https?://|www\.)\S*[\w/] | [\w.+-]{{1,64}}+@\w+\.[\w.-]*\w | [@\#]\w+     # addresses and handles
    | \p{{L}}{{1,2}}\.(?:\p{{L}}\.|\p{{Ll}}{{2,3}}\.)+                             # e.g.  f.eks.  U.S.
    | \d+(?:[.,:]\d+)+
    | {LETTERS}(?:[-‐‑'’ʼ‘ʻ`´_·]{LETTERS})*+
    | \.{{2,}} | \X
    """,
    regex.VERBOSE | regex.V1,
)
# Nine chunks in ten are a Latin, Greek or Cyrillic word and at most a sign at each end, which `re` splits sooner.
SIMPLE = re.compile(r'([("«“])?([A-Za-zÀ-ÖØ-öø-ʯΑ-ΡΣ-ωЀ-ҁ]+)([)"»”])?([.,;:!?])?')
SEGMENTED = regex.compile(
    rf"[{UNSPACED}\p{{Katakana}}ー]{{2,6}}"
)  # a word that a segmenter has set between spaces
INVISIBLE = regex.compile(
    r"\x1b\[[\d;]*m|[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)
WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d'‐·. -]*")


class Token(NamedTuple):
    """A token that a tagger has read."""

    form: str
    lemma: str = ""
    tag: str = ""  # n, v, a, r, p for a name, x for any other
    spaced: bool = True  # false if it touches the token before


Passage = str | list[Token]  # a paragraph of running text, or a tagged sentence


def tokenise(text: str) -> list[str]:
    return [token for chunk in text.split() for token in split_chunk(chunk)]


def split_chunk(chunk: str) -> list[str]:
    """The tokens between two spaces. One that is past the limit comes in pieces."""
    most = limits.TOKEN_CHARACTERS
    if len(chunk) <= most and (simple := SIMPLE.fullmatch(chunk)):
        return [*filter(None, simple.groups())]
    if SEGMENTED.fullmatch(chunk):
        return [chunk]
    tokens: list[str] = TOKEN.findall(visible(chunk))
    if len(chunk) > most:
        return [token[at : at + most] for token in tokens for at in range(0, len(token), most)]
    return tokens


def visible(text: str) -> str:
    return text if text.isprintable() else INVISIBLE.sub("", text)


def is_word(normalised: str) -> bool:
    """False for punctuation, numbers and addresses."""
    return normalised.isalpha() or bool(WORD.fullmatch(normalised))
