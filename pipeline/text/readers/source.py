"""A file on its way to a reader."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from pipeline.files.decoding import read_lines
from pipeline.files.member import HEAD_BYTES, Member


@dataclass
class Source:
    member: Member
    column: str = ""  # where a table has its text, if the user has said

    @cached_property
    def start(self) -> str:
        return self.member.start

    @cached_property
    def top(self) -> list[str]:
        """The whole lines of `start` that are not blank."""
        lines = self.start.split("\n")
        if len(self.member.head) == HEAD_BYTES and lines[1:]:
            lines.pop()
        return [line.rstrip() for line in lines if line.strip()]

    def lines(self) -> Iterator[str]:
        return read_lines(self.member)


def mostly(test: Callable[[str], object], items: Iterable[str], share: float = 0.8) -> bool:
    results = [bool(test(item)) for item in items]
    return bool(results) and sum(results) >= share * len(results)
