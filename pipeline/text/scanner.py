"""Passages into token arrays and sentences.

Python looks at each distinct chunk between spaces once. All that is done for every token is done by numpy.
"""

from array import array
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from pipeline import limits
from pipeline.languages import Language
from pipeline.text.stored import Stored, places, stable_hash
from pipeline.text.tokens import Passage, Token, split_chunk, visible

BATCH = 50_000
REMEMBERED_CHUNKS = 1_500_000
LONGEST_SENTENCE = 500  # tokens; a longer one is cut
SPACED, MAY_END, MAY_START = 1, 2, 4
FULL_STOP = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"']*$")
UNSPACED_STOPS = "。！？"
NEVER_FIRST = set(",;:.!?)]」』”")


class Scanner(dict[str | Token, int]):
    """Maps each chunk to its number, and writes what it scans to a draft that still has its repeats."""

    def __init__(self, draft: Stored, language: Language) -> None:
        self.draft, self.abbreviations = draft, language.abbreviations
        self.types: dict[str | tuple[str, str, str], int] = {}
        self.type_hashes = array("Q")
        self.tokens = self.sentences = 0
        self._forget_chunks()
        draft.append("starts", [0])

    def scan(self, passages: Iterable[Passage], advance: Callable[[], None]) -> None:
        chunks, ends = array("q"), []
        for passage in passages:
            chunks.extend(map(self.__getitem__, passage.split() if isinstance(passage, str) else passage))
            ends.append(len(chunks))
            if len(chunks) >= BATCH:
                self._write(chunks, ends)
                chunks, ends = array("q"), []
                advance()
        self._write(chunks, ends)

    def finish(self) -> None:
        self._forget_chunks()
        types = [(key, "", "") if isinstance(key, str) else key for key in self.types]
        self.draft.write_types(*([fields[at] for fields in types] for at in range(3)))

    def __missing__(self, chunk: str | Token) -> int:
        if isinstance(chunk, str):
            self._add_running(chunk)
        else:
            form, lemma = (visible(text)[: limits.TOKEN_CHARACTERS] for text in (chunk.form, chunk.lemma))
            if form:
                self._add((form, lemma, chunk.tag), form, SPACED * chunk.spaced)
        self.chunk_starts.append(len(self.chunk_types))
        self[chunk] = number = len(self)
        return number

    def _add_running(self, chunk: str) -> None:
        forms = split_chunk(chunk)
        mark = SPACED
        for form in forms:
            if not form[0].islower() and form[0] not in NEVER_FIRST:
                mark |= MAY_START
            self._add(form, form, mark | MAY_END * (form in UNSPACED_STOPS))
            mark = 0
        if forms and not chunk[-1].isalnum() and FULL_STOP.search(chunk[-8:]) and not self._abbreviates(forms):
            self.chunk_marks[-1] |= MAY_END

    def _abbreviates(self, forms: list[str]) -> bool:
        if forms[-1] != "." or len(forms) == 1:
            return forms[-1][0].isalpha()  # "e.g." is one token
        return forms[-2].lower() in self.abbreviations or (len(forms[-2]) == 1 and forms[-2].isupper())

    def _add(self, key: str | tuple[str, str, str], form: str, mark: int) -> None:
        number = self.types.setdefault(key, len(self.types))
        if number == len(self.type_hashes):
            self.type_hashes.append(stable_hash(form))
        self.chunk_types.append(number)
        self.chunk_marks.append(mark)

    def _forget_chunks(self) -> None:
        self.clear()
        self.chunk_starts, self.chunk_types, self.chunk_marks = array("q", [0]), array("i"), array("B")

    def _write(self, chunks: "array[int]", passage_ends: list[int]) -> None:
        numbers = np.asarray(chunks)
        first = np.asarray(self.chunk_starts)[numbers]
        sizes = np.asarray(self.chunk_starts)[numbers + 1] - first
        if not sizes.any():
            return
        picked = np.repeat(first, sizes) + places(sizes)
        tokens, marks = np.asarray(self.chunk_types)[picked], np.asarray(self.chunk_marks)[picked]
        stops = np.flatnonzero((marks[:-1] & MAY_END > 0) & (marks[1:] & MAY_START > 0)) + 1
        bounds = np.union1d(np.r_[0, stops], np.r_[0, sizes.cumsum()][passage_ends])
        ends, hashes = _sentences(np.asarray(self.type_hashes)[tokens], bounds)
        for name, values in (
            ("tokens", tokens),
            ("spaced", marks & SPACED),
            ("starts", self.tokens + ends),
            ("hashes", hashes),
        ):
            self.draft.append(name, values)
        self.tokens += len(tokens)
        self.sentences += len(ends)
        if len(self) > REMEMBERED_CHUNKS:
            self._forget_chunks()


def _sentences(token_hashes: NDArray[np.uint64], bounds: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where each sentence ends, and its hash. The pieces of a long one differ, even where they read alike."""
    sizes = np.diff(bounds)
    mixed = token_hashes + places(sizes).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    hashes = np.add.reduceat(mixed ^ mixed >> np.uint64(29), bounds[:-1])
    pieces = -(-sizes // LONGEST_SENTENCE)
    piece = places(pieces)
    ends = np.minimum(np.repeat(bounds[:-1], pieces) + (piece + 1) * LONGEST_SENTENCE, np.repeat(bounds[1:], pieces))
    return ends, np.repeat(hashes, pieces) + piece.astype(np.uint64)
