"""Word and OpenDocument text, with tracked deletions and field codes left out."""

import zipfile
from collections.abc import Iterator
from functools import partial

from pipeline.errors import InputError
from pipeline.files.decoding import CHUNK
from pipeline.files.member import ZIP
from pipeline.files.sheets import OLD_EXCEL
from pipeline.files.unpack import DAMAGE
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.text.readers.markup import Paragraphs, xml_paragraphs
from pipeline.text.readers.source import Source

NAME = gettext_noop("Word or OpenDocument")
SKIPPED = {
    *("align", "annotation", "del", "fallback", "instrtext", "movefrom", "note", "posoffset"),
    *("ppr", "tracked-changes"),
}
SPACES = {"tab", "br", "cr", "s", "line-break"}


def recognises(source: Source) -> bool:
    return source.member.head.startswith(OLD_EXCEL) or (
        source.member.head.startswith(ZIP) and bool(_body(source))
    )


def read(source: Source) -> Iterator[str]:
    if source.member.head.startswith(OLD_EXCEL):
        raise InputError(
            _(
                "%(file)s is an old or locked Office file. Save it as .docx or .xlsx.",
                file=source.member.name,
            )
        )
    try:
        with source.member.open_seekable() as stream, zipfile.ZipFile(stream) as document:
            body = document.open(_body(source))
            blocks = iter(partial(body.read, CHUNK), b"")
            yield from xml_paragraphs(blocks, Paragraphs({"p", "h"}, SKIPPED, SPACES))
    except (*DAMAGE, KeyError) as error:
        raise InputError(
            _("%(file)s is damaged. Save it again.", file=source.member.name)
        ) from error


def _body(source: Source) -> str:
    """The part that holds the text."""
    if b"opendocument.text" in source.member.head[:100]:
        return "content.xml"
    with source.member.open_seekable() as stream, zipfile.ZipFile(stream) as document:
        return next((name for name in document.namelist() if name.startswith("word/document")), "")
