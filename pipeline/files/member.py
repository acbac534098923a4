"""One file, wherever it lies: on disk, compressed, or inside an archive."""

import io
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO

from pipeline.files.encodings import Encoding, chosen_encoding, encoding_of

HEAD_BYTES = 16_384
SAMPLE_BYTES = 4_000_000
ZIP = (b"PK\x03\x04", b"PK\x05\x06")


@dataclass(eq=False)
class Member:
    """If it is damaged, whatever reads it raises an InputError that names it."""

    name: str  # "books.zip/1900/a.txt", without any .gz
    open: Callable[[], BinaryIO]  # from the start each time
    # By the stream that was opened last, where that can be told.
    share_read: Callable[[], float] = lambda: 0
    chosen_encoding: str = field(default_factory=chosen_encoding.get)

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    def sample(self) -> bytes:
        """What the encoding is judged by."""
        with self.open() as stream:
            return stream.read(SAMPLE_BYTES)

    @cached_property
    def encoding(self) -> Encoding:
        return encoding_of(self.sample(), self.chosen_encoding)

    @property
    def start(self) -> str:
        """The head as text, to know the format by."""
        if not self.encoding.name:
            return ""
        text = io.TextIOWrapper(io.BytesIO(self.head), self.encoding.codec[0], "replace")
        return text.read().lstrip("\ufeff")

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
