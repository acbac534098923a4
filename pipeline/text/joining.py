"""Stored corpora into one, with each sentence once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.text.stored import BLOCK, Stored


def join(parts: Sequence[Stored], target: Stored, spoiled: Sequence[range] = ()) -> None:
    """Write the parts to `target`, less repeats, unused types and the `spoiled` runs of sentences."""
    hashes = np.concatenate([part["hashes"] for part in parts])
    usable = np.ones(len(hashes), bool)
    for run in spoiled:
        usable[run.start : run.stop] = False
    keep = np.zeros(len(hashes), bool)
    keep[np.flatnonzero(usable)[np.unique(hashes[usable], return_index=True)[1]]] = True
    target.append("hashes", hashes[keep])
    target.append(
        "starts",
        np.r_[0, np.concatenate([np.diff(part["starts"]) for part in parts])[keep].cumsum()],
    )

    types: dict[tuple[str, str, str], int] = {}
    counts = np.zeros(sum(len(part["tags"]) for part in parts), np.int64)
    for part, kept in zip(
        parts, np.split(keep, np.cumsum([len(p["hashes"]) for p in parts])[:-1]), strict=True
    ):
        own = sum(
            np.bincount(tokens, minlength=len(part["tags"])) for tokens, _ in _blocks(part, kept)
        )
        keys = zip(
            part.lines("forms"),
            part.lines("lemmas"),
            part["tags"].tolist(),
            np.asarray(own).tolist(),
            strict=True,
        )
        renumbered = np.array(
            [types.setdefault(key[:3], len(types)) if key[3] else 0 for key in keys], np.int32
        )
        np.add.at(counts, renumbered, own)
        for tokens, spaced in _blocks(part, kept):
            target.append("tokens", renumbered[tokens])
            target.append("spaced", spaced)
    target.append("counts", counts[: len(types)])
    target.write_types(*([key[at] for key in types] for at in range(3)))


def _blocks(part: Stored, kept: NDArray[np.bool_]) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    starts = part["starts"]
    edges = np.union1d(np.searchsorted(starts, np.arange(0, starts[-1], BLOCK)), [len(kept)])
    for first, last in pairwise(edges):
        wanted = np.repeat(kept[first:last], np.diff(starts[first : last + 1]))
        span = slice(starts[first], starts[last])
        yield part["tokens"][span][wanted], part["spaced"][span][wanted]
