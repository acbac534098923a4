"""Hebrew without points writes some vowels as letters: the lemma סִפּוּר is סיפור in a text."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from pipeline.languages import Language

SHEVA, HIRIQ, HOLAM, QUBUTS = "\u05b0", "\u05b4", "\u05b9", "\u05bb"
ALEF, HE, VAV, YOD = "\u05d0", "\u05d4", "\u05d5", "\u05d9"
has_short_vowel = re.compile(f"[{HIRIQ}{HOLAM}{QUBUTS}]").search
LETTER_WITH_POINTS = re.compile(".[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]*")


def full_spellings(lemmas: Iterable[str], language: Language) -> dict[str, str]:
    """From the key of each pointed lemma's full spelling to its own, where the two differ."""
    if language.code != "he":
        return {}
    pointed = sorted(filter(has_short_vowel, lemmas))
    keys = {language.normalise(_in_full(lemma)): language.normalise(lemma) for lemma in pointed}
    return {full: key for full, key in keys.items() if full != key}


def _in_full(lemma: str) -> str:
    letters = LETTER_WITH_POINTS.findall(unicodedata.normalize("NFD", lemma))
    pairs = pairwise([*letters, " "])
    return "".join(letter + _vowel_letter(letter, following) for letter, following in pairs)


def _vowel_letter(letter: str, following: str) -> str:
    """None where a letter stands for the vowel already, nor for an i in a closed syllable."""
    if QUBUTS in letter and following[0] != VAV:
        return VAV
    if HOLAM in letter and letter[0] != VAV and following[0] not in (VAV, ALEF, HE):
        return VAV
    opens_syllable = len(following) > 1 and SHEVA not in following
    if HIRIQ in letter and following[0] != YOD and opens_syllable:
        return YOD
    return ""
