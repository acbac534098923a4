"""Arrays that are slow to compute, kept under the name of what they were computed from."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from pipeline.files.drafts import renamed_into
from pipeline.vectors.vocabulary import Vocabulary

Arrays = dict[str, np.ndarray]
DRIFT = 0.05  # the share of a vocabulary that may change before its vectors are computed again


def entry(folder: Path, kind: str, *inputs: object) -> Path:
    return folder / f"{kind}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]}.npz"


def load(path: Path) -> Arrays:
    with np.load(path, allow_pickle=False) as stored:
        return dict(stored)


def save(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with renamed_into(path) as draft:
        np.savez(draft, allow_pickle=False, **arrays)


def by_row(path: Path, vocabulary: Vocabulary, compute: Callable[[], np.ndarray]) -> np.ndarray:
    """Vectors (rows + 1, dimensions).

    Kept ones still serve when a few forms have since been given other lemmas.
    """
    if path.exists():
        kept = load(path)
        rows = kept["row_of_type"][vocabulary.commonest_type]
        last = len(kept["vectors"]) - 1
        if len(rows) - len(np.unique(rows[rows < last])) + abs(len(rows) - last) <= DRIFT * len(
            rows
        ):
            return kept["vectors"][np.append(rows, last)]
    vectors = compute()
    save(path, {"vectors": vectors, "row_of_type": vocabulary.row_of_type})
    return vectors
