"""One file, wherever it lies: on disk, compressed, or inside an archive."""

import io
import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

import chardet

HEAD_BYTES = 16_384
SAMPLE_BYTES = 4_000_000
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# Other lines read the same in every encoding, and would only dilute the sample.
TELLING = re.compile(rb"(?i)[\0\x80-\xff]|<(\?xml|meta)[^<>]*(encoding|charset)")
# What Windows, Excel and older Unix tools save. With every encoding that it knows, chardet misreads more of these.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 874, 932, 949)),
    *(f"iso8859-{part}" for part in (1, 2, 4, 5, 6, 7, 8, 9, 13)),
    *("mac-roman", "koi8-r", "koi8-u", "gb18030", "big5hkscs", "euc_jis_2004"),
]


@dataclass(eq=False)
class Member:
    """If it is damaged, whatever reads it raises an InputError that names it."""

    name: str  # "books.zip/1900/a.txt", without any .gz
    open: Callable[[], BinaryIO]  # from the start each time
    share_read: Callable[[], float] = lambda: (
        0
    )  # by the stream that was opened last, where that can be told

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    @cached_property
    def encoding(self) -> str | None:
        """None for a file that is not text."""
        with self.open() as stream:
            lines = stream.read(SAMPLE_BYTES).splitlines(keepends=True)
        telling = b"".join(filter(TELLING.search, lines))
        found = chardet.detect(
            telling, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS, prefer_superset=True
        )
        return found["encoding"]

    @property
    def start(self) -> str:
        """The head as text, to know the format by."""
        if not self.encoding:
            return ""
        return (
            io.TextIOWrapper(io.BytesIO(self.head), self.encoding, "replace")
            .read()
            .lstrip("\ufeff")
        )

    def open_seekable(self) -> BinaryIO:
        """For readers that jump about, as those of zip and PDF do."""
        stream = self.open()
        if stream.seekable():
            return stream
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with stream:
            shutil.copyfileobj(stream, copy)
        copy.seek(0)
        return copy
