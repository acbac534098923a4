"""Scripture as Paratext saves it: the verse text, less headings, introductions and notes."""

import re
from collections.abc import Iterator

from pipeline.files.decoding import read_text
from pipeline.text.readers.source import Source

NAME = "USFM"
VERSE = re.compile(r"\\v\s+\d|^\s*\\id [A-Z1-4]{3}\b.*\n(?:.*\n){0,20}\\(toc|mt|ide|usfm)", re.M)
MARKER = re.compile(r"\\\+?([a-z][a-z0-9-]*)(\*|\s?)|\\\*")
NUMBER = re.compile(r"\s*\S+")
# The styles of paragraphs, which USX has too. A line of poetry goes on with its sentence.
PROSE = re.compile(r"p[orc]?|m|cls|pm[ocr]?|pi\d?|mi\d?|ph\d?|l[hf]|lim?\d?|tr|d|b")
POETRY = re.compile(r"q[rcd]?\d?|qm\d?|nb")
HEADING = re.compile(
    r"ide?|usfm|sts|rem|h\d?|toca?\d|mte?\d?|ms\d?|mr|s\d?|sr|r|sp|sd\d?|qa|c[lpd]|lit|periph"
    r"|restore|i(mte?|s|pi?|m[iq]?|p[qr]|q|b|li|ot|o|ex|e)\d?"
)
ASIDES = {"f", "fe", "ef", "x", "ex", "fig", "rq", "va", "vp", "ca", "cat", "fm"}


def recognises(source: Source) -> bool:
    return source.start.lstrip().startswith("\\") and bool(VERSE.search(source.start))


def read(source: Source) -> Iterator[str]:
    parts: list[str] = []
    in_verse, aside = False, ""
    for marker, closes, text in _pieces(read_text(source.member)):
        starts_paragraph = bool(PROSE.fullmatch(marker) or HEADING.fullmatch(marker))
        if starts_paragraph or marker == "c":
            yield "".join(parts)
            parts = []
            in_verse = bool(PROSE.fullmatch(marker))
        elif marker == "v" or POETRY.fullmatch(marker):
            in_verse = True
            parts.append(" ")
        if marker == "v" and (number := NUMBER.match(text)):
            text = text[number.end() :]

        if marker in ("esb", "esbe"):
            aside = "esb" if marker == "esb" else ""
        elif aside != "esb":
            # A note that was never closed ends with its verse.
            if (marker == aside and closes) or marker == "v" or starts_paragraph:
                aside = ""
            elif marker in ASIDES and not closes and not aside:
                aside = marker
        if in_verse and not aside:
            parts.append(text.replace("~", " ").replace("//", " "))
    yield "".join(parts)


def _pieces(book: str) -> Iterator[tuple[str, bool, str]]:
    """Each marker, whether it is a closing one, and the text after it less any attributes."""
    markers = MARKER.finditer(book)
    marker = next(markers, None)
    while marker:
        following = next(markers, None)
        text = book[marker.end() : following.start() if following else None]
        if following and following[0].endswith("*") and not marker[0].endswith("*"):
            text = text.partition("|")[0]
        yield marker[1] or "", marker[2] == "*", text
        marker = following
