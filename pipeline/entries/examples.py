"""How well a sentence serves as an example: whole, short, plain and free of markup.

The criteria are those of dictionary makers. Their weights were set by eye, and only order lines.
"""

from collections.abc import Iterable

import regex

from pipeline.text.concordance import Line

BEST_WORDS = range(6, 17)
LONG_WORD = 11  # letters: a stand-in for rare words that needs no counts
MARKUP = regex.compile(r"[<>{}\[\]|=*_#@\\^~•]|&\w+;|https?:|www\.|\(\s*[,;]?\s*\)|\s[,.]")
WHOLE = regex.compile(r"[\p{Pi}\"'„¿¡]?[\p{Lu}\p{Lo}].*\p{Sentence_Terminal}[\p{Pf}\"'“]?")
CLUTTER = regex.compile(r"\d+|[(;:\"“«–—]")
PENALTIES = {
    "markup": 10,
    "fragment": 6,
    "word too few": 1,
    "word too many": 0.3,
    "clutter": 1,
    "comma": 0.3,
    "name": 0.7,
    "long word": 0.5,
}


def best_first(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=penalty)


def penalty(line: Line) -> float:
    sentence = line.sentence
    words = sentence.split()
    others = sentence.replace(line.match, "").split()
    faults = {
        "markup": bool(MARKUP.search(sentence)),
        "fragment": not WHOLE.fullmatch(sentence) or _is_unbalanced(sentence),
        "word too few": max(0, BEST_WORDS[0] - len(words)),
        "word too many": max(0, len(words) - BEST_WORDS[-1]),
        "clutter": len(CLUTTER.findall(sentence)),
        "comma": sentence.count(","),
        "name": sum(word[0].isupper() for word in others[1:]),
        "long word": sum(len(word) > LONG_WORD for word in others),
    }
    return sum(PENALTIES[fault] * count for fault, count in faults.items())


def _is_unbalanced(sentence: str) -> bool:
    return sentence.count("(") != sentence.count(")") or sentence.count('"') % 2 == 1
