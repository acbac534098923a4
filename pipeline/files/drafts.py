import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def renamed_into(path: Path) -> Iterator[Path]:
    """Somewhere to write, of the same name. Work that is cut off leaves the file that was there."""
    if path.exists() and not path.is_file():  # a pipe or a device must stay what it is
        yield path
        return
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        yield (draft := Path(folder, path.name))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
