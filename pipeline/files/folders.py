"""Replacing and removing files, which Windows refuses while any program has them open."""

import secrets
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from weakref import WeakKeyDictionary

from pipeline.errors import InputError
from pipeline.messages import gettext as _

OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
# Seconds between tries. A page, or a virus scanner, lets go of a file well within their sum.
PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2) if OPEN_FILES_ARE_LOCKED else ()

_streams: WeakKeyDictionary[BinaryIO, Path] = WeakKeyDictionary()
_lock = threading.Lock()


def open_to_read(path: Path) -> BinaryIO:
    """A stream that is closed before its folder is removed: a failed reader may still hold it."""
    stream = path.open("rb")
    with _lock:
        _streams[stream] = path
    return stream


def close_streams(*places: Path) -> None:
    """Those of `open_to_read`, on these files or in these folders."""
    with _lock:
        streams = list(_streams.items())
    wanted = set(places)
    for stream, path in streams:
        if not wanted.isdisjoint([path, *path.parents]):
            stream.close()


def remove_folder(folder: Path) -> None:
    """As much of it as can be removed. What is left must not fail the work that is done."""
    close_streams(folder)
    shutil.rmtree(folder, ignore_errors=True)
    for pause in PAUSES:
        if not folder.exists():
            break
        time.sleep(pause)
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch_folder(parent: Path | None = None, prefix: str = "lexreview-") -> Iterator[Path]:
    folder = Path(parent or tempfile.gettempdir(), prefix + secrets.token_hex(6))
    # On Windows a file that is moved out of a private folder stays private, wherever it goes.
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    try:
        yield folder
    finally:
        remove_folder(folder)


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder, over any file of that name."""
    for pause in PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    refuse_if_locked(target)
    source.replace(target)


def refuse_if_locked(path: Path) -> None:
    """As when last week's export is still open in Excel."""
    if OPEN_FILES_ARE_LOCKED and path.is_file():
        try:
            path.open("r+b").close()
        except PermissionError as error:
            raise InputError(
                _(
                    "%(path)s is open in another program, or is read-only. "
                    "Close it, or choose another name.",
                    path=path,
                )
            ) from error
