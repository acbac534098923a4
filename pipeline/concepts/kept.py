"""A pivot never changes, so the indexes that take longest to build are kept on disk."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.release import release_digest
from pipeline.vectors import cache

SEPARATOR = "\n"  # in no key


def kept_index(
    folder: Path | None, name: str, texts: Sequence[str], build: Callable[[], mx.Index]
) -> mx.Index:
    """`texts` are all that `build` goes by, besides the code."""
    if not folder:
        return build()
    path = cache.entry(folder, name, release_digest(), zlib.crc32(SEPARATOR.join(texts).encode()))
    if not path.exists():
        index = build()
        keys = np.frombuffer(SEPARATOR.join(index.columns).encode(), np.uint8)
        rows = mx.row_of_cells(index.has).astype(np.int32)
        arrays = {"keys": keys, "rows": rows, "columns": index.has.indices}
        cache.save(path, arrays | {"values": index.has.data, "shape": np.array(index.has.shape)})
        return index
    kept, index = cache.load(path), mx.Index([])
    names = kept["keys"].tobytes().decode().split(SEPARATOR)
    index.columns = dict(zip(names, range(kept["shape"][1]), strict=False))
    index.has = mx.matrix(kept["rows"], kept["columns"], tuple(kept["shape"]), kept["values"])
    index.owners = index.has.T.tocsr()
    return index
