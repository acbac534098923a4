import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline.files.folders import move, scratch_folder


@contextmanager
def renamed_into(path: Path) -> Iterator[Path]:
    """Somewhere to write, of the same name. Work that is cut off leaves the file that was there."""
    if path.exists() and not path.is_file():  # a pipe or a device must stay what it is
        yield path
        return
    target = path.resolve()
    with scratch_folder(target.parent, ".draft-") as folder:
        yield (draft := folder / path.name)
        with draft.open("r+b") as file:
            _flush_to_disk(file.fileno())
        if target.exists():
            _copy_permissions(target, draft)
        move(draft, target)
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot flush one
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


def _copy_permissions(old: Path, new: Path) -> None:
    """A private file stays private."""
    mode = stat.S_IMODE(old.stat().st_mode)
    if sys.platform != "win32":
        try:
            os.chown(new, -1, old.stat().st_gid)
        except OSError:  # another group must not get what that one was allowed
            mode &= ~stat.S_IRWXG
        with suppress(OSError):  # a memory stick has no permissions
            new.chmod(mode)


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
