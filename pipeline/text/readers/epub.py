"""The chapters of an EPUB book, in the order of its spine."""

import posixpath
import zipfile
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import unquote

from pipeline.errors import InputError
from pipeline.files.member import ZIP, Member
from pipeline.files.unpack import DAMAGE
from pipeline.messages import gettext as _
from pipeline.text.readers.html import page_paragraphs
from pipeline.text.readers.markup import elements
from pipeline.text.readers.source import Source

NAME = "EPUB"
CONTAINER, ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"


def recognises(source: Source) -> bool:
    if not source.member.head.startswith(ZIP):
        return False
    with source.member.open_seekable() as stream, zipfile.ZipFile(stream) as book:
        return CONTAINER in book.namelist()


def read(source: Source) -> Iterator[str]:
    name = source.member.name
    try:
        with source.member.open_seekable() as stream, zipfile.ZipFile(stream) as book:
            chapters = _chapters(book)
            if not _locked(book).isdisjoint(chapters):
                raise InputError(
                    _("%(name)s is locked with DRM. Get a copy without it.", name=name)
                )
            for chapter in chapters:
                yield from page_paragraphs(_part(book, chapter))
    except (*DAMAGE, LookupError) as error:
        raise InputError(_("%(name)s is a damaged EPUB. Get it again.", name=name)) from error


def _chapters(book: zipfile.ZipFile) -> list[str]:
    roots = elements(_part(book, CONTAINER), "rootfile")
    package = [root.get("full-path", "") for root in roots][0]  # noqa: RUF015
    pages, spine = {}, []
    for element in elements(_part(book, package), "item", "itemref"):
        if element.get("idref"):
            spine.append(element.get("idref"))
        elif "html" in element.get("media-type", "") and "nav" not in element.get("properties", ""):
            path = posixpath.join(posixpath.dirname(package), unquote(element.get("href", "")))
            pages[element.get("id")] = posixpath.normpath(path)
    return list(dict.fromkeys(pages[name] for name in spine if name in pages))


def _locked(book: zipfile.ZipFile) -> set[str]:
    if ENCRYPTION not in book.namelist():
        return set()
    references = elements(_part(book, ENCRYPTION), "CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _part(book: zipfile.ZipFile, name: str) -> Member:
    content = book.read(name)
    return Member(name, lambda: BytesIO(content))
