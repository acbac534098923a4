"""A file on its way to a reader."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from pipeline.files.decoding import open_text, read_lines
from pipeline.files.sheets import OLD_EXCEL
from pipeline.files.unpack import HEAD_BYTES, ZIP, Member


@dataclass
class Source:
    member: Member
    column: str = ""  # where a table has its text, if the user has said

    @cached_property
    def start(self) -> str:
        """The first few thousand characters, to know the format by; none if the file is not text."""
        head = self.member.head
        if head.startswith((*ZIP, OLD_EXCEL)):
            return ""
        with open_text(Member(self.member.name, lambda: BytesIO(head)), errors="replace") as text:
            return text.read().lstrip("\ufeff")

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
