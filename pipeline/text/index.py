"""What lets the concordance find a word without reading the corpus or its vocabulary."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.text.stored import ARRAYS, BLOCK, Stored, replacing, stable_hash

WORDS = "words.npy"  # (2, n): sorted hashes of normalised forms and lemmas, over the type that each leads to


def write_positions(corpus: Stored) -> None:
    """Sort the tokens' positions by type, a block at a time."""
    tokens, starts = corpus["tokens"], np.r_[0, corpus["counts"].cumsum()]
    corpus.append("position_starts", starts)
    positions, free = np.empty(len(tokens), ARRAYS["positions"]), starts[:-1].copy()
    for at in range(0, len(tokens), BLOCK):
        block = tokens[at : at + BLOCK].astype(np.int64)
        counts = np.bincount(block, minlength=len(free))
        order = np.sort(block << 32 | np.arange(at, at + len(block)))
        positions[(free - counts.cumsum() + counts)[order >> 32] + np.arange(len(block))] = order & 0xFFFFFFFF
        free += counts
    corpus.append("positions", positions)


def write_words(corpus: Stored, words: Sequence[str], lemmas: Sequence[str]) -> None:
    """Let each type be found by its own normalised form and by its lemma."""
    inflected = [number for number, (word, lemma) in enumerate(zip(words, lemmas, strict=True)) if word != lemma]
    keys = np.fromiter(map(stable_hash, [*words, *(lemmas[number] for number in inflected)]), np.uint64)
    types = np.r_[np.arange(len(words)), inflected].astype(np.uint64)
    order = np.argsort(keys)
    with replacing(corpus.folder / WORDS) as stream:
        np.save(stream, np.stack([keys[order], types[order]]))


def types_of(corpus: Stored, words: Sequence[str]) -> list[NDArray[Any]]:
    keys, types = np.asarray(np.load(corpus.folder / WORDS, mmap_mode="r"))
    wanted = np.array([stable_hash(word) for word in words], np.uint64)
    spans = zip(keys.searchsorted(wanted), keys.searchsorted(wanted, "right"), strict=True)
    return [np.sort(types[left:right]).astype(np.int64) for left, right in spans]
