"""One module a corpus format, with a NAME, `recognises(source)` and `read(source)`."""

from types import ModuleType

from pipeline.text.readers import (
    conllu,
    docx,
    elan,
    epub,
    flextext,
    html,
    json_lines,
    lemma_tag,
    mediawiki,
    numbered,
    oslo_bergen,
    pdf,
    plain,
    subtitles,
    table,
    tei,
    tmx,
    toolbox,
    usfm,
    usx,
    vertical,
    wikiextractor,
)
from pipeline.text.readers.source import Source

# The first that recognises a file reads it, so those with the surest marks come first.
READERS = (
    pdf,
    epub,
    docx,
    usx,
    flextext,
    elan,
    tmx,
    mediawiki,
    usfm,
    toolbox,
    subtitles,
    json_lines,
    conllu,
    oslo_bergen,
    vertical,
    wikiextractor,
    html,
    tei,
    numbered,
    table,
    lemma_tag,
    plain,
)


def reader_of(source: Source) -> ModuleType:
    return next(reader for reader in READERS if reader.recognises(source))
