"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import NoReturn, TextIO
from weakref import WeakKeyDictionary

import chardet

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.unpack import BUFFER_BYTES, Member

SAMPLE_BYTES = 16_000
DECLARATION = re.compile(rb"(?i)<(?:\?xml|meta)\s[^<>]*(?:encoding|charset)[^<>]*>")
PHRASES_APART = bytes.maketrans(b'\r.<>"', b"\n" * 5)
# What Windows, Excel and older Unix tools save. With every encoding that it knows, chardet misreads more of these.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 874, 932, 949)),
    *(f"iso8859-{part}" for part in (1, 2, 4, 5, 6, 7, 8, 9, 13)),
    *("mac-roman", "koi8-r", "koi8-u", "gb18030", "big5hkscs", "euc_jis_2004"),
]
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_encodings: WeakKeyDictionary[Member, str | None] = WeakKeyDictionary()


def open_text(member: Member, newline: str | None = None, errors: str = "refuse") -> TextIO:
    """By default every line ends in "\\n", and a byte that is not of the file's encoding is an InputError."""
    if member not in _encodings:  # a table is opened once for each separator that it might have
        _encodings[member] = chardet.detect(_sample(member), include_encodings=ENCODINGS, prefer_superset=True)[
            "encoding"
        ]
    if (encoding := _encodings[member]) is None:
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


def clean(text: str) -> str:
    """The text without what neither XML nor a database can hold."""
    return str(text) if text.isprintable() else UNWRITABLE.sub(" ", text)


def _sample(member: Member) -> bytes:
    """The phrases that tell encodings apart, however late in the file they come. ASCII would only dilute them."""
    if b"\0" in member.head:  # not a file of ASCII with something added
        return member.head
    sample, unfinished = bytearray(b"".join(DECLARATION.findall(member.head)[:1])), b""
    with member.open() as stream:
        while len(sample) + len(unfinished) < SAMPLE_BYTES and (chunk := stream.read(SAMPLE_BYTES)):
            chunk, unfinished = unfinished + chunk, b""
            if not chunk.isascii():
                *phrases, unfinished = chunk.translate(PHRASES_APART).split(b"\n")
                sample += b"".join(phrase + b"\n" for phrase in phrases if not phrase.isascii())
    return bytes(sample + unfinished)


def _refuse(error: UnicodeError) -> NoReturn:
    assert isinstance(error, UnicodeDecodeError)
    nearby = error.object[max(0, error.start - 30) : error.end + 30].decode(error.encoding, "replace")
    raise InputError(f"The text is damaged or mixes encodings near {nearby!r}. Save the file again as UTF-8.")


codecs.register_error("refuse", _refuse)
