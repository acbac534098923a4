"""Bytes to text, in whichever encoding the file was saved."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TextIO

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.encodings import which_encoding
from pipeline.files.member import Member

CHUNK = 1 << 16
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@contextmanager
def open_text(member: Member, newline: str | None = None) -> Iterator[TextIO]:
    """By default every line ends in "\\n". An encoding that is in doubt, or a byte that is not of
    it, is a Question."""
    encoding = member.encoding
    if not encoding.name:
        raise InputError(f"{member.name} is not text. Save it as text in UTF-8.")
    if encoding.doubtful:
        raise which_encoding(f"The encoding of {member.name} is unclear.", member.sample())
    try:
        with io.TextIOWrapper(member.open(), *encoding.codec, newline=newline) as text:
            yield text
    except UnicodeDecodeError as error:
        around = error.object[max(0, error.start - 30) : error.end + 30]
        nearby = around.decode(encoding.name, "replace")
        problem = (
            f"{member.name} is damaged or mixes encodings near {nearby!r}, as {encoding.name}."
        )
        raise which_encoding(problem, error.object) from error


def read_lines(member: Member, newline: str | None = None) -> Iterator[str]:
    """The lines with their ends, none of them longer than the limit."""
    with open_text(member, newline) as text:
        for number, line in enumerate(
            iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""), 1
        ):
            if len(line) > limits.LINE_CHARACTERS:
                raise InputError(
                    f"{member.name}, line {number} is longer than "
                    f"{limits.LINE_CHARACTERS:,} characters."
                )
            yield line


def read_text(member: Member) -> str:
    """The whole of a file that cannot be parsed a line at a time."""
    chunks: list[str] = []
    with open_text(member) as text:
        while chunk := text.read(CHUNK):
            chunks.append(chunk)
            if len(chunks) * CHUNK > limits.DOCUMENT_CHARACTERS:
                raise InputError(
                    f"{member.name} has more than {limits.DOCUMENT_CHARACTERS:,} characters. "
                    "Split it."
                )
    return "".join(chunks)


def clean(text: str) -> str:
    """The text without what neither XML nor a database can hold."""
    return str(text) if text.isprintable() else UNWRITABLE.sub(" ", text)
