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


class Types(dict[str | tuple[str, str, str], int]):
    """Numbers each form of running text, and each form of tagged text with its lemma and tag."""

    def __init__(self) -> None:
        self.hashes, self.marks = array("Q"), array("B")

    def __missing__(self, key: str | tuple[str, str, str]) -> int:
        if isinstance(key, str):
            may_start = not key[0].islower() and key[0] not in NEVER_FIRST
            self.hashes.append(stable_hash(key))
            self.marks.append(MAY_START * may_start | MAY_END * (key in UNSPACED_STOPS))
        else:  # the tagger has found the sentences
            self.hashes.append(stable_hash(key[0]))
            self.marks.append(0)
        self[key] = number = len(self)
        return number


class Scanner(dict[str | Token, int]):
    """Maps each chunk to its number, and writes what it scans to a draft that still has its repeats."""

    def __init__(self, draft: Stored, language: Language) -> None:
        self.draft, self.abbreviations = draft, language.abbreviations
        self.types = Types()
        self.tokens = self.sentences = 0
        self._forget_chunks()
        draft.append("starts", [0])

    def scan(self, passages: Iterable[Passage], advance: Callable[[], None]) -> None:
        chunks, ends = array("q"), []
        for passage in passages:
            chunks.extend(
                map(self.__getitem__, passage.split() if isinstance(passage, str) else passage)
            )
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
            forms = split_chunk(chunk)
            self.chunk_types.extend(map(self.types.__getitem__, forms))
            self.chunk_marks.append(
                SPACED if chunk[-1].isalnum() else SPACED | MAY_END * self._stops(chunk, forms)
            )
        else:
            form, lemma = (
                visible(text)[: limits.TOKEN_CHARACTERS] for text in (chunk.form, chunk.lemma)
            )
            if form:
                self.chunk_types.append(self.types[form, lemma, chunk.tag])
            self.chunk_marks.append(SPACED * chunk.spaced)
        self.chunk_starts.append(len(self.chunk_types))
        self[chunk] = number = len(self)
        return number

    def _stops(self, chunk: str, forms: list[str]) -> bool:
        """Whether the chunk ends in a full stop that is no abbreviation's."""
        if not forms or chunk[-1] == "," or not (chunk[-1] == "." or FULL_STOP.search(chunk[-8:])):
            return False
        if forms[-1] != "." or len(forms) == 1:
            return not forms[-1][0].isalpha()  # "e.g." is one token
        return not (
            forms[-2].lower() in self.abbreviations or (len(forms[-2]) == 1 and forms[-2].isupper())
        )

    def _forget_chunks(self) -> None:
        self.clear()
        self.chunk_starts, self.chunk_types, self.chunk_marks = (
            array("q", [0]),
            array("i"),
            array("B"),
        )

    def _write(self, chunks: "array[int]", passage_ends: list[int]) -> None:
        numbers = np.asarray(chunks)
        first = np.asarray(self.chunk_starts)[numbers]
        sizes = np.asarray(self.chunk_starts)[numbers + 1] - first
        if not sizes.any():
            return
        tokens = np.asarray(self.chunk_types)[np.repeat(first, sizes) + places(sizes)]
        marks, chunk_ends, filled = np.asarray(self.types.marks)[tokens], sizes.cumsum(), sizes > 0
        chunk_marks = np.asarray(self.chunk_marks)[numbers[filled]]
        marks[(chunk_ends - sizes)[filled]] |= chunk_marks & SPACED
        marks[chunk_ends[filled] - 1] |= chunk_marks & MAY_END
        stops = np.flatnonzero((marks[:-1] & MAY_END > 0) & (marks[1:] & MAY_START > 0)) + 1
        bounds = np.union1d(np.r_[0, stops], np.r_[0, chunk_ends][passage_ends])
        ends, hashes = _sentences(np.asarray(self.types.hashes)[tokens], bounds)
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


def _sentences(
    token_hashes: NDArray[np.uint64], bounds: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where each sentence ends, and its hash. The pieces of a long one differ, even where they read alike."""
    sizes = np.diff(bounds)
    mixed = token_hashes + places(sizes).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    hashes = np.add.reduceat(mixed ^ mixed >> np.uint64(29), bounds[:-1])
    pieces = -(-sizes // LONGEST_SENTENCE)
    piece = places(pieces)
    ends = np.minimum(
        np.repeat(bounds[:-1], pieces) + (piece + 1) * LONGEST_SENTENCE,
        np.repeat(bounds[1:], pieces),
    )
    return ends, np.repeat(hashes, pieces) + piece.astype(np.uint64)
