"""Which encoding a file is in: what its owner or the file itself says, else what chardet does."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from pipeline.errors import InputError
from pipeline.files.questions import Ambiguity
from pipeline.messages import gettext as _

# What Windows, Excel and older Unix tools save. With all that it knows, chardet misreads more.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (*range(1250, 1259), 850, 874, 932, 949)),
    *(f"iso8859-{part}" for part in (1, 2, 4, 5, 6, 7, 8, 9, 13)),
    *("mac-roman", "koi8-r", "koi8-u", "gb18030", "big5hkscs", "euc_jis_2004"),
]
DAMAGED_UTF8 = "utf-8-damaged"  # UTF-8, with U+FFFD for each byte that is not
JUDGED_BYTES = 16_384
# Prose between markup, tabs and quotation marks. What is all ASCII reads the same in every
# encoding, and would only dilute the sample.
PHRASE = re.compile(rb"(?:[0-9 '@-\xff]|[,.] )++")
NOT_ASCII = re.compile(rb"[\x80-\xff]")
CONTEXT_BYTES = 300
DECLARATION = re.compile(
    rb"""(?i)(?:\A\s*<\?xml[^<>]*encoding|<meta\s[^<>]*charset)\s*=\s*["']?([\w.:-]{2,30})"""
)
# Confidence is low below the first, or with less than that lead over a different reading. Of 208
# word lists in 14 languages' code pages, these passed 97, and none that chardet had wrong.
LEAST_CONFIDENCE, LEAST_LEAD = 0.15, 1.25
READINGS_OFFERED = 6

chosen_encoding = ContextVar("chosen_encoding", default="")


class Encoding(NamedTuple):
    name: str  # Python's; empty for a file that is not text
    doubtful: bool = False

    @property
    def codec(self) -> tuple[str, str]:
        """The `encoding` and `errors` of Python's own functions."""
        return ("utf-8", "replace") if self.name == DAMAGED_UTF8 else (self.name, "strict")


@contextmanager
def reading_as(encoding: str) -> Iterator[None]:
    """Files that are opened within this are in that encoding, unless they are plainly Unicode."""
    token = chosen_encoding.set(encoding_named(encoding) if encoding else chosen_encoding.get())
    try:
        yield
    finally:
        chosen_encoding.reset(token)


def encoding_named(name: str) -> str:
    if name.lower() == DAMAGED_UTF8:
        return DAMAGED_UTF8
    try:
        b"text".decode(name, "replace")  # which refuses codecs that give no text, such as zlib
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise InputError(
            _(
                "“%(name)s” is not an encoding. Give a name such as utf-8, cp1252 or mac-roman.",
                name=name[:40],
            )
        ) from error


def encoding_of(start: bytes, chosen: str = "") -> Encoding:
    """Of the file that begins with these bytes."""
    sample = _telling_words(start)
    if not sample:
        return Encoding(chosen or _declared(start) or "utf-8")
    (name, confidence), *others = _readings(sample)
    # Other encodings are not valid Unicode by chance. An editor that saves a file as UTF-8 leaves
    # its declaration as it was, and of several files only some may need the chosen encoding.
    if name.startswith("utf") and chosen != DAMAGED_UTF8:
        return Encoding(chosen if chosen.startswith(("utf-16", "utf-32")) else name)
    if stated := (name and chosen) or _declared(start):
        return Encoding(stated)
    if name and sample.isascii():  # only a stray NUL had it judged
        return Encoding("utf-8")
    least = max(LEAST_CONFIDENCE, LEAST_LEAD * others[0][1] if others else 0)
    return Encoding(name, doubtful=bool(name) and confidence <= least)


def which_encoding(problem: str, content: bytes) -> Ambiguity:
    """The likeliest readings of these bytes, each shown where they differ."""
    sample = _telling_words(content)
    names = [name for name, _ in _readings(sample) if name][:READINGS_OFFERED]
    if "cp1252" not in names:  # what most of the world's spreadsheets are in
        names.append("cp1252")
    as_utf8 = sample.decode("utf-8", "ignore")
    if not as_utf8.isascii() and len(as_utf8.encode()) > 0.9 * len(sample):
        names.insert(0, DAMAGED_UTF8)
    choices = {}
    for name in names:
        words = sample.decode(Encoding(name).codec[0], "replace").split()
        choices[name] = " ".join(dict.fromkeys(word for word in words if not word.isascii()))
    return Ambiguity(problem, "encoding", choices)


def _telling_words(content: bytes) -> bytes:
    """A few bytes more than are judged, by which chardet knows that the last may be cut short."""
    if b"\0" in content[:JUDGED_BYTES]:  # UTF-16 has no words until it is decoded
        return content[: JUDGED_BYTES + 4]
    sample = bytearray()
    for line in [] if content.isascii() else content.splitlines():
        for phrase in [] if line.isascii() else PHRASE.findall(line):
            if first := NOT_ASCII.search(phrase):
                sample += phrase[max(0, first.start() - CONTEXT_BYTES) :] + b" "
        if len(sample) > JUDGED_BYTES:
            break
    return bytes(sample[: JUDGED_BYTES + 4])


def _readings(sample: bytes) -> list[tuple[str, float]]:
    """chardet's encodings and confidences, best first, less those that read like a better one."""
    import chardet

    found = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=JUDGED_BYTES,
        include_encodings=ENCODINGS,
        prefer_superset=True,
    )
    readings: dict[str, tuple[str, float]] = {}
    for result in found:
        name = codecs.lookup(result["encoding"]).name if result["encoding"] else ""
        text = sample.decode(name, "replace") if name else ""
        readings.setdefault(text, (name, result["confidence"]))
    return list(readings.values())


def _declared(start: bytes) -> str:
    """What XML or HTML says of itself, unless that is Unicode, which shows without being said."""
    found = DECLARATION.search(start[:2048])
    try:
        name = encoding_named(found[1].decode()) if found else ""
    except InputError:
        return ""
    if name.startswith("utf") or name == "ascii":
        return ""
    # As browsers do: Windows programs say Latin-1 and write curly quotation marks.
    return "cp1252" if name == "iso8859-1" else name
