"""Taggers' tags as a wordnet's parts of speech, with p for a name and x for any other."""

import functools
import re
import unicodedata

from pipeline.text.tokens import Token

# Tags of one letter for each feature: MULTEXT-East's, with its Slovene names, and Prague's.
POSITIONAL = {
    "p": r"Np[-a-z]*|Sl[mzs][edm][a-z]+",
    "n": r"N[cg][-a-z0-9]*|So[mzs][edm][a-z]+|NN[-A-Z0-9]{13}",
    "v": r"V[mpn][-a-z0-9]*|Gg[-a-z]+|V[-A-Za-z0-9]{14}",
    "a": r"A[fgqpsoamn][-a-z0-9]+|Pp[nps][mzs][edm][a-z]+|A[-A-Z0-9]{14}",
    "r": r"R[gsr][-a-z]*|D[gb][-A-Z0-9]{13}",
}
# Universal Dependencies, Oslo-Bergen, Penn, CLAWS, STTS, SUC, NKJP and the wordnet's own letters.
CLASSES = {
    "p": r"PROPN|NNPS?|NP[S0-2]?|NP[DM][12]|NE|PM|NP[-MFNSPYRDG]+|SUBST.?PROP",
    "n": r"NOUN|SUBST|N|NNS|NN[ABLOTU]?[0-2]?|ND1|NOM|NC[-A-Z0-9]*",
    "v": r"VERB?|V|V[BDHV][A-Z0]*|VM[-A-Z]*[1-3][-A-Z0-9]*|VM[NPG][-A-Z]*|FIN|PRAET|INF|IMPT",
    "a": r"ADJ[AD]?|A|J|JJ[RST]?|JK|AJ[0CS]|A[FGQ][-A-Z0-9]+",
    "r": r"ADV|R|RB[RS]?|AV0|AB|RR[RT]?|R[ALT]|RG[-A-Z]*",
}
# Where CLAWS is unsure it gives a second tag, or a mark of rarity.
CLAWS_EXTRAS = re.compile(r"(?<=^[A-Z]{2}[A-Z0-9])-[A-Z]{2}[A-Z0-9]$|[@%]$")
NO_LEMMA = {"_", "<unknown>", "@card@", "@ord@"}
LEMPOS = re.compile(r"(?<=.)-[nvjaxdicpm]$")  # Sketch Engine's "dog-n"
CLOSING, OPENING = set(",.;:!?»”%।॥።፣،؟。、，"), set("([«“¿¡")


@functools.lru_cache(maxsize=4096)
def part_of_speech(tag: str) -> str:
    if tag in ("", "_"):
        return ""
    for pos, tags in POSITIONAL.items():
        if re.fullmatch(tags, tag):
            return pos
    main = re.split(r"[:|+. ]", CLAWS_EXTRAS.sub("", tag).upper())[0]
    return next((pos for pos, tags in CLASSES.items() if re.fullmatch(tags, main)), "x")


def touches(before: str, form: str) -> bool:
    """Whether two tokens are likely to have had no space between them."""
    if not before or not form:
        return False
    closes = form[0] in CLOSING or unicodedata.category(form[0]) == "Pe"
    return (closes and not form[-1].isalnum()) or before in OPENING


def token(form: str, lemma: str, tag: str, before: list[Token]) -> Token:
    """The next token of a sentence whose file does not say where the spaces were."""
    spaced = not (before and touches(before[-1].form, form))
    return Token(form, lemma_or_none(form, lemma), part_of_speech(tag), spaced)


def lemma_or_none(form: str, lemma: str) -> str:
    """Taggers have marks for "unknown", and Norwegian ones write a $ before punctuation."""
    return "" if lemma in NO_LEMMA or lemma == f"${form}" else lemma
