"""An encoder's vectors, each computed once and then kept."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from pipeline.encoder import models
from pipeline.progress import Progress, silent
from pipeline.vectors.vocabulary import chunks

TEXTS_A_STEP = 512  # between two reports of progress; a cancelled run keeps the finished steps
TEXTS_A_QUERY = 10_000  # under SQLite's limit on parameters
KEPT_TYPE = np.float16


class Encoder:
    """`model` is a folder that `models.fetch` gave. It is loaded only for texts that are new."""

    def __init__(self, model: Path, folder: Path) -> None:
        self.model = model
        self.fingerprint = hashlib.sha256(repr(models.identity(model)).encode()).hexdigest()[:20]
        self.path = folder / f"encoder-{self.fingerprint}.sqlite3"

    def encode(self, texts: Sequence[str], progress: Progress = silent) -> np.ndarray:
        """Vectors of length 1: (texts, dimensions). There must be at least one text."""
        distinct = list(dict.fromkeys(texts))
        with closing(self._connect()) as database:
            found = _read(database, distinct)
            # Texts of one length need no padding.
            new = sorted((text for text in distinct if text not in found), key=len)
            for step in chunks(len(new), TEXTS_A_STEP):
                progress("Encoding words", step.start, len(new))
                vectors = models.encode(self.model, new[step]).astype(KEPT_TYPE)
                rows = dict(zip(new[step], map(np.ndarray.tobytes, vectors), strict=True))
                with database:
                    database.executemany("REPLACE INTO vectors VALUES (?, ?)", rows.items())
                found |= rows
        joined = b"".join(found[text] for text in texts)
        return np.frombuffer(joined, KEPT_TYPE).reshape(len(texts), -1).astype(np.float32)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self.path, timeout=30)
        database.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        return database


def _read(database: sqlite3.Connection, texts: list[str]) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for part in chunks(len(texts), TEXTS_A_QUERY):
        marks = ",".join("?" * len(texts[part]))
        query = f"SELECT text, vector FROM vectors WHERE text IN ({marks})"
        found.update(database.execute(query, texts[part]))
    return found
