"""A word in use: sentences as they were written, with the match marked."""

import fnmatch
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.languages import Language
from pipeline.text import index
from pipeline.text.segmentation import segment
from pipeline.text.stored import Stored, places

CONTEXT = 18  # tokens shown on each side
SAMPLE = 40  # hits of each corpus among which examples are chosen
TRIED_FOR_EXAMPLES = 5_000  # occurrences of a multiword term's rarest word
OPENING = 6  # tokens: "In computer science, a ..."
LONGEST_QUERY = 12  # words
OPEN_AT_ONCE = 8  # corpora; each holds up to ten files open, and macOS allows 256
GOOD_LENGTH = range(7, 26)


class Line(NamedTuple):
    """`before` and `after` carry their spaces, and an ellipsis where the sentence goes on."""

    before: str
    match: str
    after: str
    sentence: str  # whole
    corpus: str = ""  # the name of its folder


def examples(
    folders: Sequence[Path], term: str, language: Language, pos: str = "", count: int = 5
) -> list[Line]:
    """Varied lines for a lemma or phrase: from all over the text, and in different company."""
    words = _keys(term, language)
    faults = {}
    for corpus in map(Stored, folders):
        types = _types(corpus, term, words, language)
        found = _find(corpus, types, TRIED_FOR_EXAMPLES)
        for at in found[_spread(len(found), SAMPLE)].tolist():
            hit = _Hit(corpus, at, len(types))
            faults[hit] = hit.faults(term, pos)
        if len(folders) > OPEN_AT_ONCE:
            corpus.close()
    used: Counter[object] = Counter()
    lines: list[Line] = []
    while faults and len(lines) < count:
        best = min(faults, key=lambda hit: faults[hit] + sum(used[mark] for mark in hit.company))
        lines.append(best.line())
        used.update(best.company)
        faults = {
            hit: fault for hit, fault in faults.items() if hit.sentence_hash != best.sentence_hash
        }
    return lines


def openings(folders: Sequence[Path], term: str, language: Language) -> list[Line]:
    """Lines that have the term among their first tokens, as its definitions do."""
    words = _keys(term, language)
    lines: list[Line] = []
    for corpus in map(Stored, folders):
        types = _types(corpus, term, words, language)
        found = _find(corpus, types, TRIED_FOR_EXAMPLES)
        starts = corpus["starts"][corpus["starts"].searchsorted(found, "right") - 1]
        early = found[found - starts < OPENING][: SAMPLE - len(lines)]
        lines += [_Hit(corpus, at, len(types)).line() for at in early.tolist()]
        corpus.close()
    return lines


class Search:
    """Every use of a lemma, form or phrase in one corpus, in order. A * stands for any letters."""

    def __init__(self, folder: Path, query: str, language: Language) -> None:
        self.corpus = Stored(folder)
        self.words = []
        for part in query.replace("_", " ").split()[:LONGEST_QUERY]:
            self.words += [language.normalise(part)] if "*" in part else _keys(part, language)
        types = _types(self.corpus, query, self.words, language)
        self.length = len(types)
        if "*" in query and len(types) == len(self.words):
            forms = list(map(language.normalise, self.corpus.lines("forms")))
            types = [
                _matching(forms, word) if "*" in word else own
                for word, own in zip(self.words, types, strict=True)
            ]
        self.found = _find(self.corpus, types)
        self.corpus.close()

    def __len__(self) -> int:
        return len(self.found)

    def lines(self, start: int, stop: int) -> list[Line]:
        hits = [_Hit(self.corpus, at, self.length) for at in self.found[start:stop].tolist()]
        lines = [hit.line() for hit in hits]
        self.corpus.close()
        return lines


def leave_out_repeats(searches: Sequence[Search]) -> None:
    """A sentence that is in several corpora stays only in the first one's search."""
    seen = np.zeros(0, np.uint64)
    for search in searches if len(searches) > 1 else ():
        corpus = search.corpus
        hashes = corpus["hashes"][corpus["starts"].searchsorted(search.found, "right") - 1]
        search.found = search.found[~np.isin(hashes, seen, kind="sort")]
        seen = np.concatenate([seen, hashes])
        corpus.close()


def _keys(term: str, language: Language) -> list[str]:
    tokens = language.tokeniser.tokenise(segment(term.replace("_", " ")))
    return [language.normalise(token) for token in tokens]


def _types(corpus: Stored, term: str, keys: list[str], language: Language) -> list[NDArray[Any]]:
    """Those of each of a term's tokens; or of the whole, where a tagger or segmenter kept it so."""
    whole, *parts = index.types_of(corpus, [language.normalise(term), *keys])
    return [whole] if len(whole) else parts


def _matching(forms: list[str], word: str) -> NDArray[Any]:
    match = re.compile(fnmatch.translate(re.sub(r"[?\[]", r"[\g<0>]", word))).match
    return np.array([number for number, form in enumerate(forms) if match(form)], np.int64)


def _find(corpus: Stored, types: list[NDArray[Any]], most: int = 0) -> NDArray[np.int64]:
    """Where tokens of each set of types follow in turn. Only the rarest's positions are read."""
    if not types:
        return np.array([], np.int64)
    counts = [corpus["counts"][own] for own in types]
    rarest = int(np.argmin([own.sum() for own in counts]))
    sizes, firsts = counts[rarest], corpus["position_starts"][types[rarest]]
    if most and sizes.sum() > most:
        nth = _spread(sizes.sum(), most if types[1:] else SAMPLE)
        picked = nth + (firsts - sizes.cumsum() + sizes)[sizes.cumsum().searchsorted(nth, "right")]
    else:
        picked = np.repeat(firsts, sizes) + places(sizes)
    found = np.sort(corpus["positions"][picked]).astype(np.int64) - rarest
    if types[1:]:
        found = found[(found >= 0) & (found + len(types) <= len(corpus["tokens"]))]
        for offset, own in enumerate(types):
            found = found[np.isin(corpus["tokens"][found + offset], own)]
        found = found[
            found + len(types) <= corpus["starts"][corpus["starts"].searchsorted(found, "right")]
        ]
    return found


def _spread(total: int, most: int) -> NDArray[np.int64]:
    return np.arange(min(total, most)) * total // max(1, min(total, most))


class _Hit:
    def __init__(self, corpus: Stored, at: int, length: int) -> None:
        self.corpus, self.at, self.end = corpus, at, at + length
        self.number = int(corpus["starts"].searchsorted(at, "right")) - 1
        self.first, self.last = corpus["starts"][self.number : self.number + 2].tolist()
        self.sentence_hash = int(corpus["hashes"][self.number])
        left, right = corpus["tokens"][
            [max(self.first, at - 1), min(self.last - 1, self.end)]
        ].tolist()
        self.company = [
            (corpus, mark)
            for mark in (("left", left), ("right", right), ("page", self.number // 100))
        ]

    def faults(self, term: str, pos: str) -> float:
        type_ = self.corpus["tokens"][self.at]
        other_class = bool(pos) and self.corpus["tags"][type_] not in ("", pos)
        perhaps_a_name = (
            self.at > self.first and term.islower() and not self.corpus.form(type_).islower()
        )
        length = self.last - self.first
        return (
            6 * other_class
            + 3 * perhaps_a_name
            + (0 if length in GOOD_LENGTH else 3 if length < 5 else 1.5)
        )

    def line(self) -> Line:
        written = self.corpus.written
        left, right = max(self.first, self.at - CONTEXT), min(self.last, self.end + CONTEXT)
        before = written(left, self.at) + " " * bool(self.corpus["spaced"][self.at])
        return Line(
            "… " * (left > self.first) + before.lstrip(),
            written(self.at, self.end).lstrip(),
            written(self.end, right) + " …" * (right < self.last),
            self.corpus.sentence(self.number),
            self.corpus.folder.name,
        )
