"""The data folder may be one that others can open. What lexreview keeps in it is private."""

import stat
from contextlib import suppress
from pathlib import Path

OTHERS = stat.S_IRWXG | stat.S_IRWXO


def private_folder(path: Path) -> None:
    path.mkdir(mode=0o700, exist_ok=True)
    _close_to_others(path)


def private_database(path: Path) -> None:
    """SQLite gives a new journal the permissions of its database."""
    if not path.exists():  # closing a file that this process has open would drop SQLite's locks
        path.touch(mode=0o600)
    for suffix in ("", "-wal", "-shm"):
        _close_to_others(path.with_name(path.name + suffix))


def _close_to_others(path: Path) -> None:
    with suppress(OSError):  # it is absent, or another user's, or the disk has no permissions
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~OTHERS)
