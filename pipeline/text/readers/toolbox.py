"""Toolbox's interlinear texts: the text line of each record."""

import re
from collections.abc import Iterator

from pipeline.files.markers import read_fields
from pipeline.text.readers.choosing import chosen_among, which
from pipeline.text.readers.source import Source, mostly

NAME = "Toolbox"
FIELD = re.compile(r"\\\w+(\s|$)")
TEXT_MARKERS = ("tx", "t", "txt", "text")
RECORD_MARKERS = {"ref", "id"}


def recognises(source: Source) -> bool:
    lines = source.top[:100]
    return source.start.lstrip().startswith("\\") and mostly(FIELD.match, lines, 0.3)


def read(source: Source) -> Iterator[str]:
    samples: dict[str, str] = {}
    for field in read_fields(source.member):
        if field.text and not field.marker.startswith("_"):
            samples.setdefault(field.marker, field.text)
    usual = [marker for marker in TEXT_MARKERS if marker in samples]
    if not source.column and not usual:
        source.refuse_a_dictionary()
        raise which(source, "tier", samples)
    wanted = chosen_among(source, "tier", samples) if source.column else usual[0]
    source.taken = f"\\{wanted}"

    # Toolbox wraps a long sentence, and repeats the marker for each piece.
    records = RECORD_MARKERS.intersection(samples) or {next(iter(samples))}
    pieces: list[str] = []
    for field in read_fields(source.member):
        if field.marker in records:
            yield " ".join(pieces)
            pieces = []
        if field.marker == wanted:
            pieces.append(field.text)
    yield " ".join(pieces)
