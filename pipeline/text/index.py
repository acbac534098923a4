"""What lets the concordance find a word without reading the corpus or its vocabulary."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.text.stored import ARRAYS, BLOCK, Stored, replacing, stable_hash

# (2, n): sorted hashes of the keys of forms and lemmas, over the type that each leads to.
WORDS = "words.npy"


def write_positions(corpus: Stored) -> None:
    """Sort the tokens' positions by type, a block at a time."""
    tokens, starts = corpus["tokens"], np.r_[0, corpus["counts"].cumsum()]
    corpus.append("position_starts", starts)
    positions, free = np.empty(len(tokens), ARRAYS["positions"]), starts[:-1].copy()
    for at in range(0, len(tokens), BLOCK):
        block = tokens[at : at + BLOCK].astype(np.int64)
        counts = np.bincount(block, minlength=len(free))
        order = np.sort(block << 32 | np.arange(at, at + len(block)))
        positions[(free - counts.cumsum() + counts)[order >> 32] + np.arange(len(block))] = (
            order & 0xFFFFFFFF
        )
        free += counts
    corpus.append("positions", positions)


def write_words(corpus: Stored, own_keys: Sequence[str], *lemma_lists: Sequence[str]) -> None:
    """Let each type be found by its own key, and by its lemma in each of the lists."""
    words, numbers = list(own_keys), list(range(len(own_keys)))
    for number, (key, *lemmas) in enumerate(zip(own_keys, *lemma_lists, strict=True)):
        for lemma in dict.fromkeys(lemmas):
            if lemma != key:
                words.append(lemma)
                numbers.append(number)
    keys, types = hashes_of(words), np.array(numbers, np.uint64)
    order = np.argsort(keys)
    with replacing(corpus.folder / WORDS) as stream:
        np.save(stream, np.stack([keys[order], types[order]]))


def has_words(folder: Path) -> bool:
    return (folder / WORDS).exists()


def types_of(corpus: Stored, words: Sequence[str]) -> list[NDArray[Any]]:
    types, lefts, rights = _look_up(corpus, hashes_of(words))
    return [np.sort(types[left:right]) for left, right in zip(lefts, rights, strict=True)]


def frequencies(corpus: Stored, hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    """How often each word occurs, as a form or as a lemma."""
    types, lefts, rights = _look_up(corpus, hashes)
    so_far = np.r_[0, corpus["counts"][types].cumsum()]
    return np.asarray(so_far[rights] - so_far[lefts])


def hashes_of(words: Iterable[str]) -> NDArray[np.uint64]:
    return np.fromiter(map(stable_hash, words), np.uint64)


def _look_up(
    corpus: Stored, hashes: NDArray[np.uint64]
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    keys, types = np.asarray(np.load(corpus.folder / WORDS, mmap_mode="r"))
    return types.view(np.int64), keys.searchsorted(hashes), keys.searchsorted(hashes, "right")
