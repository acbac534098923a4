"""Taggers' tags as a wordnet's parts of speech: n, v, a and r, with p for a name and x for any other."""

import functools
import re

from pipeline.text.tokens import Token

# Universal Dependencies, Oslo-Bergen, Penn, CLAWS, STTS, SUC, MULTEXT-East and the wordnet's own letters.
CLASSES = {
    "p": r"PROPN|NNPS?|NP[S0-2]?|NE|PM|NP[-MFNSPYRDG]+|SUBST.?PROP",
    "n": r"NOUN|SUBST|N|NN[S0-2]?|NOM|NC[-A-Z0-9]*",
    "v": r"VERB?|V|V[BVH][A-Z0]*|VM[-A-Z]*\d[-A-Z0-9]*|VM[NPG][-A-Z]*",
    "a": r"ADJ[AD]?|A|J|JJ[RST]?|AJ[0CS]|A[FGQ][-A-Z0-9]+",
    "r": r"ADV|R|RB[RS]?|AV0|AB|RR|RG[-A-Z]*",
}
NO_LEMMA = {"_", "<unknown>", "@card@", "@ord@"}
LEMPOS = re.compile(r"(?<=.)-[nvjaxdicpm]$")  # Sketch Engine's "dog-n"
CLOSING, OPENING = set(",.;:!?)]»”%"), set("([«")


@functools.lru_cache(maxsize=4096)
def part_of_speech(tag: str) -> str:
    if tag in ("", "_"):
        return ""
    main = re.split(r"[:|+. ]", tag.upper())[0]
    return next((pos for pos, tags in CLASSES.items() if re.fullmatch(tags, main)), "x")


def token(form: str, lemma: str, tag: str, before: list[Token]) -> Token:
    """The next token of a sentence whose file does not say where the spaces were."""
    spaced = form not in CLOSING and not (before and before[-1].form in OPENING)
    return Token(form, lemma_or_none(form, lemma), part_of_speech(tag), spaced)


def lemma_or_none(form: str, lemma: str) -> str:
    """Taggers have marks for "unknown", and Norwegian ones write a $ before punctuation."""
    return "" if lemma in NO_LEMMA or lemma == f"${form}" else lemma
