"""Vectors in word2vec's text and binary forms.

gensim's reader believes the header about how much memory to take, accepts NaN and opens URLs,
so it is not used.
"""

import re
import shutil
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import read_lines
from pipeline.files.member import Member
from pipeline.files.unpack import members
from pipeline.messages import gettext as _
from pipeline.text.normalise import normalise

MOST_DIMENSIONS = 4096
TAGS = {
    "noun": "n",
    "subst": "n",
    "verb": "v",
    "adj": "a",
    "adv": "r",
    "n": "n",
    "v": "v",
    "a": "a",
    "r": "r",
}
HEADER = re.compile(rb"(\d{1,14}) (\d{1,14}) ?\n")
# How a line of the text form begins.
NUMBERS = re.compile(rb"\s*$|\s*(\S+ ){0,9}?\S+[ \t]+([-+\d.eE]+|nan|-?inf)[ \t]+[-+\d.ni]")


@dataclass(frozen=True)
class Vectors:
    # By normalised word and part of speech, which is "" where the file gives none.
    numbers: dict[tuple[str, str], int]
    vectors: np.ndarray  # (words + 1, dimensions); the last row is zeros
    total: int  # words in the file, wanted or not

    def rows(self, lemmas: Sequence[str], pos: str) -> np.ndarray:
        """-1 for a word that has no vector."""
        return np.array(
            [self.numbers.get((w, pos), self.numbers.get((w, ""), -1)) for w in lemmas], int
        )


def read_vectors(
    path: Path, wanted: Container[str], normal: Callable[[str], str] = normalise
) -> Vectors:
    """The vectors of the `wanted` normalised words, though the whole file is checked.

    Of two spellings the first wins.
    """
    member = _member(path)
    found: dict[tuple[str, str], np.ndarray] = {}
    total, width = 0, 0
    for total, (key, vector) in enumerate(_entries(member), 1):
        if not np.isfinite(vector).all() or np.abs(vector).max() > 1e15:
            raise InputError(
                _(
                    '%(file)s: the vector of word %(total)s, "%(key)s", is not all finite numbers.',
                    file=member.name,
                    total=f"{total:,}",
                    key=key[:40],
                )
            )
        word, _separator, tag = key.rpartition("_")
        word, pos = (
            (normal(word), TAGS[tag.lower()]) if word and tag.lower() in TAGS else (normal(key), "")
        )
        word, width = word.replace("::", " "), len(vector)
        if word in wanted:
            found.setdefault((word, pos), vector)
    if not total:
        raise InputError(_("%(file)s holds no vectors.", file=member.name))
    vectors = np.array([*found.values(), np.zeros(width)], np.float32)
    return Vectors({key: number for number, key in enumerate(found)}, vectors, total)


def copy_vectors(path: Path, copy: BinaryIO) -> None:
    """As they are or, from another encoding, as UTF-8, which can be read without asking."""
    member = _member(path)
    if _binary_header(member) or member.encoding.name == "utf-8":
        with path.open("rb") as source:
            shutil.copyfileobj(source, copy)
    else:
        copy.writelines(line.encode() for line in read_lines(member))


def _member(path: Path) -> Member:
    files = list(members([path]))
    if not files:
        raise InputError(_("%(file)s is empty.", file=path.name))
    named = (file for file in files if file.name.endswith((".bin", ".vec", "model.txt")))
    return next(named, files[0])


def _entries(member: Member) -> Iterator[tuple[str, np.ndarray]]:
    if member.head.startswith(b"\x80"):
        raise InputError(
            _(
                "%(file)s is a pickled model, which is not safe to open. "
                "Save it in word2vec's format.",
                file=member.name,
            )
        )
    if header := _binary_header(member):
        return _binary(member, int(header[1]), _checked(int(header[2]), member))
    return _text(member)


def _binary_header(member: Member) -> re.Match[bytes] | None:
    header = HEADER.match(member.head)
    return header if header and not NUMBERS.match(member.head, header.end()) else None


def _checked(width: int, member: Member) -> int:
    if not 2 <= width <= MOST_DIMENSIONS:
        raise InputError(
            _(
                "%(file)s is not a word2vec file: each word needs 2 to %(most)s numbers after it.",
                file=member.name,
                most=f"{MOST_DIMENSIONS:,}",
            )
        )
    return width


def _binary(member: Member, count: int, width: int) -> Iterator[tuple[str, np.ndarray]]:
    with member.open() as stream:
        stream.readline()
        for number in range(1, count + 1):
            key = bytearray()
            while (byte := stream.read(1)) not in (b" ", b"") and len(
                key
            ) < 4 * limits.LEMMA_CHARACTERS:
                key += byte
            numbers = stream.read(4 * width)
            if byte != b" " or len(numbers) < 4 * width:
                raise InputError(
                    _(
                        "%(file)s is cut short or damaged at word %(number)s of %(count)s.",
                        file=member.name,
                        number=f"{number:,}",
                        count=f"{count:,}",
                    )
                )
            yield key.decode(errors="replace").strip(), np.frombuffer(numbers, "<f4")


def _text(member: Member) -> Iterator[tuple[str, np.ndarray]]:
    """GloVe's form, which has no header, is read too."""
    count, width, seen = 0, 0, 0
    for number, line in enumerate(read_lines(member), 1):
        if not (fields := line.split()):
            continue
        if (
            not width
            and len(fields) == 2
            and all(field.isdecimal() and len(field) < 15 for field in fields)
        ):
            count, width = int(fields[0]), _checked(int(fields[1]), member)
            continue
        width = width or _checked(len(fields) - 1, member)
        try:
            vector = np.array(fields[-width:], np.float64)
        except ValueError:
            vector = np.zeros(0)
        if len(vector) < width:
            raise InputError(
                _(
                    "%(file)s, line %(line)s: expected a word and %(width)s numbers, as in "
                    "word2vec's form.",
                    file=member.name,
                    line=f"{number:,}",
                    width=width,
                )
            )
        seen += 1
        yield " ".join(fields[:-width]), vector
    if seen < count:
        raise InputError(
            _(
                "%(file)s is cut short: it has %(seen)s of the %(count)s words that its "
                "header promises.",
                file=member.name,
                seen=f"{seen:,}",
                count=f"{count:,}",
            )
        )


def write_vectors(path: Path, keys: Sequence[str], vectors: np.ndarray, binary: bool) -> None:
    """A space in a key becomes an underscore, as other tools expect.

    Keys whose vector is zeros are left out.
    """
    rows = np.flatnonzero(vectors[: len(keys)].any(axis=1)).tolist()
    numbers = " ".join(["%.6g"] * vectors.shape[1])
    with path.open("wb") as stream:
        stream.write(f"{len(rows)} {vectors.shape[1]}\n".encode())
        for row in rows:
            values = (
                vectors[row].astype("<f4").tobytes()
                if binary
                else (numbers % tuple(vectors[row])).encode()
            )
            stream.write("_".join(keys[row].split()).encode() + b" " + values + b"\n")
