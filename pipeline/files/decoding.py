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
from pipeline.messages import gettext as _

CHUNK = 1 << 16
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@contextmanager
def open_text(member: Member, newline: str | None = None) -> Iterator[TextIO]:
    """By default every line ends in "\\n". An encoding that is in doubt, or a byte that is not of
    it, is an Ambiguity."""
    encoding = member.encoding
    if not encoding.name:
        raise InputError(_("%(file)s is not text. Save it as text in UTF-8.", file=member.name))
    if encoding.doubtful:
        raise which_encoding(
            _("The encoding of %(file)s is unclear.", file=member.name), member.sample()
        )
    try:
        with io.TextIOWrapper(member.open(), *encoding.codec, newline=newline) as text:
            yield text
    except UnicodeDecodeError as error:
        around = error.object[max(0, error.start - 30) : error.end + 30]
        nearby = around.decode(encoding.name, "replace")
        problem = _(
            "%(file)s is damaged or mixes encodings near %(nearby)s, as %(encoding)s.",
            file=member.name,
            nearby=repr(nearby),
            encoding=encoding.name,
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
                    _(
                        "%(file)s, line %(line)s is longer than %(most)s characters.",
                        file=member.name,
                        line=number,
                        most=f"{limits.LINE_CHARACTERS:,}",
                    )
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
                    _(
                        "%(file)s has more than %(most)s characters. Split it.",
                        file=member.name,
                        most=f"{limits.DOCUMENT_CHARACTERS:,}",
                    )
                )
    return "".join(chunks)


def clean(text: str) -> str:
    """The text without what neither XML nor a database can hold."""
    return str(text) if text.isprintable() else UNWRITABLE.sub(" ", text)
