"""Passages into token arrays and sentences.

Python looks at each distinct chunk between spaces once. All that is done for every token is done
by numpy.
"""

import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline import limits
from pipeline.languages import Language
from pipeline.text import segmentation
from pipeline.text.sentences import MAY_END, SPACED, ends_in_stop, flags_of_type, sentence_starts
from pipeline.text.stored import Stored, places, stable_hash
from pipeline.text.tokens import Passage, Token, chunks, visible

BATCH = 50_000  # chunks
GROUP = 100_000  # characters, by which text is judged to be segmented or not
REMEMBERED_CHUNKS = 1_500_000
LONGEST_SENTENCE = 500  # tokens; a longer one is cut


class Types(dict[str | tuple[str, str, str], int]):
    """Numbers each form of running text, and each form of tagged text with its lemma and tag."""

    def __init__(self) -> None:
        self.hashes, self.flags = array("Q"), array("H")

    def __missing__(self, key: str | tuple[str, str, str]) -> int:
        if isinstance(key, str):
            self.hashes.append(stable_hash(unicodedata.normalize("NFC", key)))
            self.flags.append(flags_of_type(key))
        else:  # the tagger has found the sentences
            self.hashes.append(stable_hash(unicodedata.normalize("NFC", key[0])))
            self.flags.append(0)
        self[key] = number = len(self)
        return number


class Scanner(dict[str | Token, int]):
    """Maps each chunk to its number, and writes what it scans to a draft that has its repeats."""

    def __init__(self, draft: Stored, language: Language) -> None:
        self.draft, self.abbreviations = draft, language.abbreviations
        self.split = language.tokeniser.split
        self.types = Types()
        self.tokens = self.sentences = 0
        self._forget_chunks()
        draft.append("starts", [0])

    def scan(self, passages: Iterable[Passage], advance: Callable[[], None]) -> None:
        numbers, ends = array("q"), []
        for passage in _segmented(passages):
            numbers.extend(
                map(self.__getitem__, chunks(passage) if isinstance(passage, str) else passage)
            )
            ends.append(len(numbers))
            if len(numbers) >= BATCH:
                self._write(numbers, ends)
                numbers, ends = array("q"), []
                advance()
        self._write(numbers, ends)

    def finish(self) -> None:
        self._forget_chunks()
        types = [(key, "", "") if isinstance(key, str) else key for key in self.types]
        self.draft.write_types(types)

    def __missing__(self, chunk: str | Token) -> int:
        if isinstance(chunk, str):
            forms = self.split(chunk)
            self.chunk_types.extend(map(self.types.__getitem__, forms))
            flags = 0 if chunk[0] == segmentation.DIVIDER else SPACED
            if not chunk[-1].isalnum() and ends_in_stop(chunk, forms, self.abbreviations):
                flags |= MAY_END
        else:
            form = visible(chunk.form)[: limits.TOKEN_CHARACTERS]
            lemma = visible(chunk.lemma)[: limits.TOKEN_CHARACTERS]
            if form:
                self.chunk_types.append(self.types[form, lemma, chunk.tag])
            flags = SPACED if chunk.spaced else 0
        self.chunk_flags.append(flags)
        self.chunk_starts.append(len(self.chunk_types))
        self[chunk] = number = len(self)
        return number

    def _forget_chunks(self) -> None:
        self.clear()
        self.chunk_starts = array("q", [0])
        self.chunk_types = array("i")
        self.chunk_flags = array("H")

    def _write(self, chunk_numbers: "array[int]", passage_ends: list[int]) -> None:
        numbers = np.asarray(chunk_numbers)
        first = np.asarray(self.chunk_starts)[numbers]
        sizes = np.asarray(self.chunk_starts)[numbers + 1] - first
        if not sizes.any():
            return
        tokens = np.asarray(self.chunk_types)[np.repeat(first, sizes) + places(sizes)]
        flags = np.asarray(self.types.flags)[tokens]
        chunk_ends, filled = sizes.cumsum(), sizes > 0
        chunk_flags = np.asarray(self.chunk_flags)[numbers[filled]]
        flags[(chunk_ends - sizes)[filled]] |= chunk_flags & SPACED
        flags[chunk_ends[filled] - 1] |= chunk_flags & MAY_END
        bounds = np.union1d(np.r_[0, sentence_starts(flags)], np.r_[0, chunk_ends][passage_ends])
        ends, hashes = _sentences(np.asarray(self.types.hashes)[tokens], bounds)
        self.draft.append("tokens", tokens)
        self.draft.append("spaced", flags & SPACED)
        self.draft.append("starts", self.tokens + ends)
        self.draft.append("hashes", hashes)
        self.tokens += len(tokens)
        self.sentences += len(ends)
        if len(self) > REMEMBERED_CHUNKS:
            self._forget_chunks()


def _segmented(passages: Iterable[Passage]) -> Iterator[Passage]:
    """The passages in their order, with the words of unspaced scripts divided."""
    group: list[str] = []
    size = 0
    for passage in passages:
        if isinstance(passage, str) and (group or segmentation.has_runs(passage)):
            group.append(passage)
            size += len(passage)
            if size < GROUP:
                continue
            passage = []
        if group:
            yield from _segmented_group(group)
            group, size = [], 0
        yield passage
    yield from _segmented_group(group)


def _segmented_group(group: list[str]) -> Iterator[str]:
    segmented = segmentation.is_segmented(filter(segmentation.has_runs, group))
    for passage in group:
        yield (
            segmentation.segment(passage, segmented) if segmentation.has_runs(passage) else passage
        )


def _sentences(
    token_hashes: NDArray[np.uint64], bounds: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where each sentence ends, and its hash. A long one's pieces differ, even if alike."""
    sizes = np.diff(bounds)
    # The constants are SplitMix64's. A token's place goes into the sum, so that order counts.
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
