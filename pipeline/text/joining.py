"""Stored corpora into one, with each sentence once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.text.stored import BLOCK, Stored


def join(parts: Sequence[Stored], target: Stored, spoiled: Sequence[range] = ()) -> None:
    """Write the parts to `target`, less repeats, unused types and the `spoiled` sentences."""
    own_hashes, lengths = [], []
    for part in parts:
        own_hashes.append(part["hashes"].copy())
        lengths.append(np.diff(part["starts"]))
        part.close()
    hashes = np.concatenate(own_hashes)
    usable = np.ones(len(hashes), bool)
    for run in spoiled:
        usable[run.start : run.stop] = False
    firsts = np.unique(hashes[usable], return_index=True)[1]
    keep = np.zeros(len(hashes), bool)
    keep[np.flatnonzero(usable)[firsts]] = True
    target.append("hashes", hashes[keep])
    target.append("starts", np.r_[0, np.concatenate(lengths)[keep].cumsum()])

    types: dict[tuple[str, str, str], int] = {}
    counts = np.zeros(0, np.int64)
    part_ends = np.cumsum([len(own) for own in own_hashes])
    for part, kept in zip(parts, np.split(keep, part_ends[:-1]), strict=True):
        own_counts = np.zeros(len(part["tags"]), np.int64)
        for tokens, _ in _blocks(part, kept):
            own_counts += np.bincount(tokens, minlength=len(own_counts))
        own_types = zip(
            part.lines("forms"), part.lines("lemmas"), part["tags"].tolist(), strict=True
        )
        numbers = [
            types.setdefault(type_, len(types)) if count else 0
            for type_, count in zip(own_types, own_counts.tolist(), strict=True)
        ]
        renumbered = np.array(numbers, np.int32)
        counts = np.pad(counts, (0, len(types) - len(counts)))
        np.add.at(counts, renumbered, own_counts)
        for tokens, spaced in _blocks(part, kept):
            target.append("tokens", renumbered[tokens])
            target.append("spaced", spaced)
        part.close()
    target.append("counts", counts)
    target.write_types(types)


def _blocks(part: Stored, kept: NDArray[np.bool_]) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    starts = part["starts"]
    edges = np.union1d(np.searchsorted(starts, np.arange(0, starts[-1], BLOCK)), [len(kept)])
    for first, last in pairwise(edges):
        wanted = np.repeat(kept[first:last], np.diff(starts[first : last + 1]))
        span = slice(starts[first], starts[last])
        yield part["tokens"][span][wanted], part["spaced"][span][wanted]
