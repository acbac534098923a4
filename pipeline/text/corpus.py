"""A project's corpora as one run of tokens."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipeline.text.spelling import Spellings


@dataclass(frozen=True)
class Text:
    """Tokens point to types, and types to lemmas. Punctuation, numbers and stop words are kept."""

    tokens: NDArray[np.int32]  # (tokens,) index of each token's type
    starts: NDArray[np.int64]  # (sentences + 1,) where each sentence begins among the tokens
    forms: list[str]  # (types,) as written, capitals and all
    tags: NDArray[np.str_]  # (types,) n, v, a, r, p for a name, x for any other; "" if untagged
    lemma_of: NDArray[np.int32]  # (types,) index into `lemmas`
    lemmas: list[str]  # keys, each once: for matching, never for showing
    is_word: NDArray[np.bool_]  # (lemmas,) false for punctuation and numbers
    counts: NDArray[np.int64]  # (lemmas,)
    fingerprint: str  # changes whenever any of the above would
    sentence: Callable[[int], str]  # a sentence as it was written
    spelling: Spellings  # spelling(key, pos) is what a card or an export shows
