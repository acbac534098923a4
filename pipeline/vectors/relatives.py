"""A rare word's vector is poor, so it borrows from its parts and from words built on it."""

from collections.abc import Container

import numpy as np
from scipy import sparse

from pipeline.vectors.neighbours import unit
from pipeline.vectors.vocabulary import Vocabulary

SHORTEST_PART, SHORTEST_REST = 3, 2  # letters of a word within another, and beside it
FROM_ENDING, FROM_BEGINNING, FROM_LONGER = 0.33, 0.25, 0.15
WELL_KNOWN = 30  # uses, past which a word needs less and less help


def ends(word: str, words: Container[str]) -> tuple[str, str]:
    """The longest of `words` that it ends in, and that it begins with; "" where there is none."""
    cuts = range(1, len(word) - SHORTEST_PART + 1)
    ending = next((word[cut:] for cut in cuts[1:] if word[cut:] in words), "")
    return ending, next((word[:-cut] for cut in cuts[:-1] if word[:-cut] in words), "")


def with_relatives(vectors: np.ndarray, vocabulary: Vocabulary) -> np.ndarray:
    rows, size = vocabulary.any_row, len(vectors)
    parts = np.array(
        [[rows.get(end, -1) for end in ends(lemma, rows)] for lemma in vocabulary.lemmas]
    )
    borrowed = sparse.csr_array((size, size))
    for part, weight in zip(parts.T, (FROM_ENDING, FROM_BEGINNING), strict=True):
        built = np.flatnonzero(part >= 0)
        links = sparse.csr_array((np.ones(len(built)), (built, part[built])), (size, size))
        borrowed += (
            weight * links + sparse.diags_array(FROM_LONGER / (links.sum(axis=0) + 0.5)) @ links.T
        )
    need = sparse.diags_array(1 / np.sqrt(1 + np.append(vocabulary.counts, 0) / WELL_KNOWN))
    return unit((sparse.eye_array(size) + need @ borrowed).astype(np.float32) @ vectors)
