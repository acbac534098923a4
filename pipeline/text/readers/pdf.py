"""The text layer of a PDF."""

import logging
import re
from collections import Counter
from collections.abc import Iterator

from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.text.readers.plain import unwrap
from pipeline.text.readers.source import Source

NAME = "PDF"
EDGE = 2  # lines; some programs put both the header and the footer after the text
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def recognises(source: Source) -> bool:
    return source.member.head.lstrip().startswith(b"%PDF-")


def read(source: Source) -> Iterator[str]:
    pages = [
        [line.strip() for line in page.translate(LIGATURES).split("\n") if line.strip()]
        for page in _pages(source)
    ]
    edges = Counter(
        key for page in pages for key in {_unnumbered(line) for line in page[:EDGE] + page[-EDGE:]}
    )
    running = {key for key, count in edges.items() if not key or count >= max(3, len(pages) / 3)}
    lines = [  # less page numbers and running heads, which would cut sentences in two
        line
        for page in pages
        for at, line in enumerate(page)
        if EDGE <= at < len(page) - EDGE or _unnumbered(line) not in running
    ]
    if not lines:
        raise InputError(
            _(
                "%(file)s has only pictures of its pages. Run it through text recognition (OCR).",
                file=source.member.name,
            )
        )
    return unwrap(lines, sorted(map(len, lines))[len(lines) * 2 // 3])


def _unnumbered(line: str) -> str:
    return re.sub(r"\d", "", line).strip(" -–/")


def _pages(source: Source) -> list[str]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it tells of every flaw that it mends
    with source.member.open_seekable() as stream:
        try:
            return [page.extract_text() for page in pypdf.PdfReader(stream).pages]
        except Exception as error:  # a damaged file raises Python's own errors as often as pypdf's
            raise InputError(
                _(
                    "%(file)s is a damaged or locked PDF. "
                    "Save it again without a password, or as text.",
                    file=source.member.name,
                )
            ) from error
