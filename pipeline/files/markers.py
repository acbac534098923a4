"""Standard Format, as Toolbox writes it: each field begins a line with a backslash marker."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.files.decoding import read_lines
from pipeline.files.member import Member

MARKER = re.compile(r"\s*\\(\S+)")


class Field(NamedTuple):
    marker: str
    text: str
    line: int


def read_fields(member: Member) -> Iterator[Field]:
    """A line without a marker continues the field above it. Text before any is skipped."""
    marker, start = "", 0
    words: list[str] = []
    for number, line in enumerate(read_lines(member), 1):
        if found := MARKER.match(line):
            if marker:
                yield Field(marker, " ".join(words), start)
            marker = found[1]
            start = number
            words = line[found.end() :].split()
        elif marker:
            words += line.split()
    if marker:
        yield Field(marker, " ".join(words), start)
