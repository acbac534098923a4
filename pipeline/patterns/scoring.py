"""Precision, recall and F against a gold list, as in Bacha's Table 1."""

from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    found: int
    right: int
    precision: float
    recall: float
    f: float
    # Among the pairs whose hyponym the gold has, for a list that covers only part of a text.
    listed_precision: float


def score(found: Set[tuple[str, str]], gold: Set[tuple[str, str]]) -> Score:
    """Pairs are (hyponym, hypernym)."""
    right, hyponyms = len(found & gold), {hyponym for hyponym, _ in gold}

    def share(whole: float) -> float:
        return right / whole if right else 0.0

    listed = sum(hyponym in hyponyms for hyponym, _ in found)
    return Score(
        len(found),
        right,
        share(len(found)),
        share(len(gold)),
        share((len(found) + len(gold)) / 2),
        share(listed),
    )
