"""The files inside folders, archives and compressed files, which are recognised by content.

Nothing is written under a member's own name, so an archive cannot reach outside itself.
"""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, cast

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.folders import open_to_read
from pipeline.files.member import ZIP, Member
from pipeline.messages import gettext as _

BUFFER_BYTES, PROBE_BYTES = 1 << 16, 1 << 22
SUSPECT_RATIO = 100
DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
OTHER_ARCHIVES = (b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07", b"\x28\xb5\x2f\xfd")
# One of these makes a zip an office document or a book.
DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "META-INF/container.xml"}
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.git/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")
DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


class PastLimit(InputError):
    """The whole input is refused, where another InputError spoils only one member."""


def members(paths: Sequence[Path]) -> Iterator[Member]:
    """Every file in or under `paths`. Only a missing path or a limit stops this."""
    for path in paths:
        if not path.exists():
            raise InputError(_("There is no file %(path)s. Check its name and folder.", path=path))
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            name = file.relative_to(path.parent).as_posix()
            if file.is_file() and (file == path or not CLUTTER.search(name)):
                yield from _unpack(_on_disk(file, name), _Allowance(name, file.stat().st_size), 0)


class _Allowance:
    """What one file on disk may unpack to."""

    def __init__(self, name: str, packed: int) -> None:
        self.name, self.packed, self.bytes, self.members = name, packed, 0, 0
        self.most = min(
            limits.UNPACKED_BYTES, max(limits.UNPACKED_FREELY, packed * limits.UNPACKED_RATIO)
        )

    def spend(self, size: int, members: int = 0) -> None:
        self.bytes += size
        self.members += members
        if self.bytes > self.most:
            raise PastLimit(
                _(
                    "%(file)s unpacks to more than %(most)s MB, the limit for an archive of its "
                    "size. Unpack it yourself, and give the files that you need.",
                    file=self.name,
                    most=f"{self.most // 10**6:,}",
                )
            )
        if self.members > limits.ARCHIVE_MEMBERS:
            raise PastLimit(
                _(
                    "%(file)s holds more than %(most)s files. Split it, or join them.",
                    file=self.name,
                    most=f"{limits.ARCHIVE_MEMBERS:,}",
                )
            )


class _Unpacking(io.RawIOBase):
    """A decompressor that fails with InputErrors. `streams` run from packed to unpacked."""

    def __init__(
        self, name: str, *streams: Any, reached: Callable[[int], None] = lambda position: None
    ) -> None:
        self.name, self.streams, self.reached, self.position = name, streams, reached, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _blaming(self.name):
            count: int = self.streams[-1].readinto(buffer)
        self.position += count
        self.reached(self.position)
        return count

    def close(self) -> None:
        for stream in reversed(self.streams):
            stream.close()
        super().close()


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(
            _(
                "%(name)s cannot be unpacked: it is damaged, cut short or locked with a password. "
                "Get or pack it again.",
                name=name,
            )
        ) from error


def _printable(name: str) -> str:
    """Names in another encoding arrive with surrogates, which no database takes."""
    return "".join(character if character.isprintable() else "\ufffd" for character in name)


def _on_disk(path: Path, name: str) -> Member:
    size, latest = path.stat().st_size, cast(BinaryIO, io.BytesIO())

    def open_() -> BinaryIO:
        nonlocal latest
        try:
            return (latest := open_to_read(path))
        except OSError as error:
            raise InputError(
                _("%(path)s cannot be opened: %(cause)s.", path=path, cause=error.strerror)
            ) from error

    return Member(
        _printable(name), open_, lambda: 1 if latest.closed else latest.tell() / (size or 1)
    )


def _fail(error: InputError) -> BinaryIO:
    raise error


def _unpack(member: Member, allowance: _Allowance, depth: int) -> Iterator[Member]:
    try:
        contents = _contents(member, allowance)
    except PastLimit:
        raise
    except InputError as error:
        yield Member(member.name, partial(_fail, error))
        return
    if contents is None:
        yield member
    elif depth >= 2 * limits.ARCHIVE_DEPTH:  # a .tar.gz is two layers
        raise PastLimit(
            _(
                "%(file)s has archives nested too deeply. Unpack it, and give the files inside.",
                file=allowance.name,
            )
        )
    else:
        for inner in contents:
            if not CLUTTER.search(inner.name):
                yield from _unpack(inner, allowance, depth + 1)


def _contents(member: Member, allowance: _Allowance) -> list[Member] | None:
    """What lies one layer down, or None for a file that is not packed."""
    for magic, decompress in DECOMPRESSORS.items():
        if re.match(magic, member.head):
            return [_decompressed(member, decompress, allowance)]
    if member.head.startswith(OTHER_ARCHIVES):
        raise InputError(
            _(
                "%(file)s is a 7z, RAR or zstd archive. Unpack it, or pack it as a zip.",
                file=member.name,
            )
        )
    with _blaming(member.name):
        if member.head.startswith(ZIP):
            return _zipped(member, allowance)
        if member.head[257:263] in (b"ustar\0", b"ustar "):
            return _tarred(member, allowance)
    return None


def _decompressed(
    member: Member, decompress: Callable[[BinaryIO], Any], allowance: _Allowance
) -> Member:
    furthest = 0

    def reached(position: int) -> None:
        nonlocal furthest  # a second reading costs nothing
        allowance.spend(max(0, position - furthest))
        furthest = max(furthest, position)

    def open_() -> BinaryIO:
        packed = member.open()
        raw = _Unpacking(member.name, packed, decompress(packed), reached=reached)
        return cast(BinaryIO, io.BufferedReader(raw, BUFFER_BYTES))

    # What swells too fast is measured first: it unpacks far sooner than it is parsed.
    with open_() as stream:
        while (
            stream.read(PROBE_BYTES)
            and furthest > allowance.packed * member.share_read() * SUSPECT_RATIO
        ):
            pass
    name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", member.name)
    return Member(name, open_, member.share_read)


def _archived(archive: Member, name: str, extract: Callable[[], Any]) -> Member:
    name = f"{archive.name}/{_printable(name.removeprefix('./'))}"

    def open_() -> BinaryIO:
        with _blaming(name):
            return cast(BinaryIO, io.BufferedReader(_Unpacking(name, extract()), BUFFER_BYTES))

    return Member(name, open_)


def _open_archive(member: Member, kind: Callable[[BinaryIO], Any]) -> Any:
    """It stays open until its members are no longer held, or its folder is removed."""
    stream = member.open_seekable()
    try:
        archive = kind(stream)
    except BaseException:
        stream.close()
        raise
    weakref.finalize(archive, stream.close)
    return archive


def _zipped(member: Member, allowance: _Allowance) -> list[Member] | None:
    archive = _open_archive(member, zipfile.ZipFile)
    files = [info for info in archive.infolist() if not info.filename.endswith("/")]
    # zipfile never gives more than is stated.
    allowance.spend(sum(info.file_size for info in files), len(files))
    if any(info.filename in DOCUMENT_PARTS for info in files):
        return None
    return [_archived(member, info.filename, partial(archive.open, info)) for info in files]


def _tarred(member: Member, allowance: _Allowance) -> list[Member]:
    archive = _open_archive(member, lambda stream: tarfile.TarFile(fileobj=stream))
    files = []
    for info in archive:
        # The rest is on disk, or was counted as it unpacked.
        allowance.spend(info.size if info.issparse() else 0, 1)
        if info.isfile():
            files.append(_archived(member, info.name, partial(archive.extractfile, info)))
    return files
