"""An encoder's vectors, each computed once and then kept."""

import hashlib
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from pipeline.encoder import models
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent
from pipeline.text.normalise import OPTIONAL_MARK, is_pointed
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
        texts = list(map(_as_usually_written, texts))
        self.prepare(texts, progress)
        with closing(self._connect()) as database:
            found = dict(_select(database, "text, vector", list(set(texts))))
        joined = b"".join(found[text] for text in texts)
        return np.frombuffer(joined, KEPT_TYPE).reshape(len(texts), -1).astype(np.float32)

    def load(self) -> None:
        """Now, and not when the first new text comes."""
        models.encode(self.model, [""])

    def unload(self) -> None:
        """Give back the model's memory, until a new text comes."""
        models.unload()

    def prepare(self, texts: Iterable[str], progress: Progress = silent) -> None:
        """Compute and keep those that are new."""
        wanted = set(map(_as_usually_written, texts))
        with closing(self._connect()) as database:
            wanted -= {text for (text,) in _select(database, "text", list(wanted))}
            # Texts of one length need no padding.
            new = sorted(wanted, key=lambda text: (len(text), text))
            letters = np.cumsum([0, *map(len, new)]).tolist()
            for step in chunks(len(new), TEXTS_A_STEP):
                progress(_("Encoding words and glosses"), letters[step.start], letters[-1])
                vectors = models.encode(self.model, new[step]).astype(KEPT_TYPE)
                rows = zip(new[step], map(np.ndarray.tobytes, vectors), strict=True)
                with database:
                    database.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self.path, timeout=30)
        database.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        return database


def _as_usually_written(text: str) -> str:
    """Dictionaries write the vowels of Hebrew and Arabic, but an encoder has hardly met them."""
    return OPTIONAL_MARK.sub("", text) if is_pointed(text) else text


def _select(database: sqlite3.Connection, columns: str, texts: list[str]) -> list[Any]:
    rows: list[Any] = []
    for part in chunks(len(texts), TEXTS_A_QUERY):
        marks = ",".join("?" * len(texts[part]))
        query = f"SELECT {columns} FROM vectors WHERE text IN ({marks})"
        rows += database.execute(query, texts[part])
    return rows
