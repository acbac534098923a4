"""A tokenised corpus on disk: flat arrays, read by memory map."""

import json
import mmap
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from pipeline.files.folders import move

BLOCK = 1 << 21  # tokens worked on at a time, so that memory does not grow with the corpus
ARRAYS = {
    "tokens": "<i4",  # (tokens,) each token's type
    "spaced": "?",  # (tokens,) whether a space comes before it
    "starts": "<i8",  # (sentences + 1,)
    "hashes": "<u8",  # (sentences,) the same for the same sentence in any corpus
    "counts": "<i8",  # (types,)
    "tags": "<U1",  # (types,)
    "form_starts": "<i8",  # (types + 1,) byte offsets into forms.txt
    "positions": "<u4",  # (tokens,) where the first type occurs, then the second, and so on
    "position_starts": "<i8",  # (types + 1,)
}


def stable_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def digest(*buffers: Any) -> str:
    hashed = blake2b(digest_size=12)
    for buffer in buffers:
        hashed.update(buffer)
    return hashed.hexdigest()


def places(sizes: NDArray[Any]) -> NDArray[np.int64]:
    """Each item's place in its group: sizes 2, 3 give 0, 1, 0, 1, 2."""
    return np.asarray(np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes))


@contextmanager
def replacing(path: Path) -> Iterator[Any]:
    """Write a file that another process may be reading, or writing too."""
    draft = path.with_name(f".{uuid4().hex}")
    try:
        with draft.open("wb") as stream:
            yield stream
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


class Stored:
    """Opening reads nothing, and a look-up reads only the pages that it touches."""

    def __init__(self, folder: Path, in_memory: bool = False) -> None:
        """`in_memory` reads each file whole when it is first wanted, and so holds none open."""
        self.folder, self.in_memory = folder, in_memory
        self._arrays: dict[str, NDArray[Any]] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            self._arrays[name] = np.frombuffer(self._mapped(name), ARRAYS[name])
        return self._arrays[name]

    def append(self, name: str, values: Any) -> None:
        with (self.folder / name).open("ab") as stream:
            stream.write(np.ascontiguousarray(values, ARRAYS[name]).data)

    def close(self) -> None:
        """Let go of the files: each map holds one open. They are mapped again when next read."""
        self._arrays.clear()
        vars(self).pop("_forms", None)

    def write_types(self, types: Collection[tuple[str, str, str]]) -> None:
        """Each type's form, with a tagger's lemma and tag, which are empty where there was none."""
        forms = "".join(f"{form}\n" for form, _, _ in types).encode()
        lemmas = "".join(f"{lemma}\n" for _, lemma, _ in types).encode()
        (self.folder / "forms.txt").write_bytes(forms)
        (self.folder / "lemmas.txt").write_bytes(lemmas)
        line_ends = np.flatnonzero(np.frombuffer(forms, np.uint8) == ord("\n"))
        self.append("form_starts", np.r_[0, line_ends + 1])
        self.append("tags", [tag for _, _, tag in types])

    def lines(self, name: str) -> list[str]:
        return (self.folder / f"{name}.txt").read_bytes().decode().split("\n")[:-1]

    @cached_property
    def facts(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "facts.json").read_bytes()))

    def written(self, start: int, end: int) -> str:
        """These tokens as the text had them, with the space before the first."""
        types, offsets = self["tokens"][start:end], self["form_starts"]
        spans = zip(
            self["spaced"][start:end].tolist(),
            offsets[types].tolist(),
            offsets[types + 1].tolist(),
            strict=True,
        )
        return b"".join(
            b" " * spaced + self._forms[left : right - 1] for spaced, left, right in spans
        ).decode()

    def form(self, type_: int) -> str:
        left, right = self["form_starts"][type_ : type_ + 2]
        return str(self._forms[left : right - 1].decode())

    def sentence(self, number: int) -> str:
        return self.written(*self["starts"][number : number + 2]).lstrip()

    @cached_property
    def _forms(self) -> Any:
        return self._mapped("forms.txt")

    def _mapped(self, name: str) -> Any:
        with (self.folder / name).open("rb") as stream:
            if self.in_memory or not os.fstat(stream.fileno()).st_size:  # no map is empty
                return stream.read()
            return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
