"""One module a corpus format."""

from collections.abc import Iterator

from pipeline.files.decoding import read_lines
from pipeline.files.unpack import Member
from pipeline.text.tokens import Passage


def read(member: Member, column: str = "") -> tuple[str, Iterator[Passage]]:
    return "plain text", read_lines(member)
