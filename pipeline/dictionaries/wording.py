"""From the way dictionaries write meanings to words that can be looked up."""

import re
import unicodedata

from pipeline.files.decoding import clean

ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>")
ALTERNATIVES = re.compile(r"[;,|]")
# Glosses for interlinear text join their words: "come.out", "stone_oven".
JOINER = re.compile(r"(?<=\w\w)[._](?=\w)")
# "a tree species" describes a thing, and does not name it.
INDEFINITE = ("a", "an", "any", "one", "some")
# In words. A longer phrase is seldom a lemma of the pivot.
LONGEST_EQUIVALENT = 3


def one_line(text: str) -> str:
    """FieldWorks writes letters decomposed, and the wordnet holds them composed."""
    return unicodedata.normalize("NFC", " ".join(clean(text).split()))


def alternatives(text: str) -> list[str]:
    """ "bank (of a river), shore" gives bank and shore."""
    parts = ALTERNATIVES.split(_without_asides(text))
    return [word for part in parts if (word := one_line(part))]


def unjoined(gloss: str) -> str:
    """An interlinear gloss as words. A grammatical label, such as $3pl, gives none."""
    return "" if gloss.startswith("$") else JOINER.sub(" ", gloss)


def equivalents_in(definition: str) -> list[str]:
    """ "tool for scooping out a coconut; copra chisel" gives copra chisel."""
    found = []
    for clause in _without_asides(definition).rstrip(". ").split(";"):
        parts = alternatives(clause)
        if all(map(_is_short, parts)):
            found += parts
    return found


def _without_asides(text: str) -> str:
    # Twice, for an aside within an aside.
    return ASIDE.sub("", ASIDE.sub("", text))


def _is_short(phrase: str) -> bool:
    first, *rest = phrase.lower().split()
    if first in INDEFINITE:
        return len(rest) <= 1
    if first in ("to", "the"):
        return len(rest) <= LONGEST_EQUIVALENT
    return len(rest) < LONGEST_EQUIVALENT
