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


def score(found: Set[tuple[str, str]], gold: Set[tuple[str, str]]) -> Score:
    right = len(found & gold)
    return Score(
        len(found),
        right,
        right / max(len(found), 1),
        right / max(len(gold), 1),
        2 * right / max(len(found) + len(gold), 1),
    )
