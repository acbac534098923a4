"""One module a corpus format. Each has a NAME, `recognises(source)` and `read(source)`, which yields passages."""

from collections.abc import Iterator

from pipeline.files.member import Member
from pipeline.text.readers import (
    conllu,
    docx,
    html,
    json_lines,
    lemma_tag,
    oslo_bergen,
    pdf,
    plain,
    table,
    tei,
    vertical,
    wikiextractor,
)
from pipeline.text.readers.source import Source
from pipeline.text.tokens import Passage

# The first that recognises a file reads it, so those with the surest marks come first.
READERS = (
    pdf,
    docx,
    json_lines,
    conllu,
    oslo_bergen,
    vertical,
    wikiextractor,
    html,
    tei,
    table,
    lemma_tag,
    plain,
)


def read(member: Member, column: str = "") -> tuple[str, Iterator[Passage]]:
    """The name of the file's format, and its passages."""
    source = Source(member, column)
    reader = next(reader for reader in READERS if reader.recognises(source))
    return reader.NAME, reader.read(source)
