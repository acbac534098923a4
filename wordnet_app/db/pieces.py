"""Long lists of keys, in pieces that one query can name."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
KEYS_A_QUERY = 5000  # SQLite takes 32,766 parameters, and a query may name its keys several times


def pieces(items: Iterable[T], size: int = KEYS_A_QUERY) -> Iterator[list[T]]:
    remaining = iter(items)
    while piece := list(islice(remaining, size)):
        yield piece
