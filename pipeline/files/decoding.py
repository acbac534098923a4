"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import NoReturn, TextIO

import chardet

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.unpack import BUFFER_BYTES, Member

SAMPLE_BYTES = 100_000
BLOCK_BYTES = 256
ESCAPED = ["utf-7", "hz"]  # these would reinterpret plain ASCII such as "C++-" or "~{"


def open_text(member: Member, newline: str | None = None, errors: str = "refuse") -> TextIO:
    """By default every line ends in "\\n", and a byte that is not of the file's encoding is an InputError."""
    encoding = chardet.detect(
        _sample(member), encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, exclude_encodings=ESCAPED
    )["encoding"]
    if encoding is None:
        raise InputError(f"{member.name} is not text. Save it as text in UTF-8.")
    return io.TextIOWrapper(member.open(), encoding, errors, newline)


def read_lines(member: Member, newline: str | None = None) -> Iterator[str]:
    """The lines with their ends, none of them longer than the limit."""
    with open_text(member, newline) as text:
        for number, line in enumerate(iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""), 1):
            if len(line) > limits.LINE_CHARACTERS:
                raise InputError(f"{member.name}, line {number} is longer than {limits.LINE_CHARACTERS:,} characters.")
            yield line


def read_text(member: Member) -> str:
    """The whole of a file that cannot be parsed a line at a time."""
    chunks: list[str] = []
    with open_text(member) as text:
        while chunk := text.read(BUFFER_BYTES):
            chunks.append(chunk)
            if len(chunks) * BUFFER_BYTES > limits.DOCUMENT_CHARACTERS:
                raise InputError(f"{member.name} has more than {limits.DOCUMENT_CHARACTERS:,} characters. Split it.")
    return "".join(chunks)


def ascii_head(member: Member) -> str:
    """Enough of the start to recognise a format by its markup, whatever the encoding. Other letters are garbled."""
    return member.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1").replace("\r", "\n")


def _sample(member: Member) -> bytes:
    """The start, and the blocks that tell encodings apart, however late in the file they come."""
    with member.open() as stream:
        sample = bytearray(stream.read(BLOCK_BYTES))
        while len(sample) < SAMPLE_BYTES and (chunk := stream.read(BUFFER_BYTES)):
            if not chunk.isascii():
                blocks = (chunk[at : at + BLOCK_BYTES] for at in range(0, len(chunk), BLOCK_BYTES))
                sample += b"".join(block for block in blocks if not block.isascii())
    return bytes(sample)


def _refuse(error: UnicodeError) -> NoReturn:
    assert isinstance(error, UnicodeDecodeError)
    nearby = error.object[max(0, error.start - 30) : error.end + 30].decode(error.encoding, "replace")
    raise InputError(f"The text is damaged or mixes encodings near {nearby!r}. Save the file again as UTF-8.")


codecs.register_error("refuse", _refuse)
