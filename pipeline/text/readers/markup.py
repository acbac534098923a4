"""The paragraphs of a marked-up document, streamed. Nothing that it refers to is ever fetched."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import IO, Any

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import CHUNK


@dataclass
class Paragraphs:
    """A target for lxml's parsers. Names are in lower case, without their namespace."""

    ends_paragraph: Callable[[str], bool]
    skipped: Collection[str]
    spaces: Collection[str]  # empty elements that stand between words
    deepest: int = limits.XML_DEPTH
    found: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    length: int = 0  # of `parts`
    depth: int = 0
    skipping_from: int = 0
    mending: bool = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > self.deepest:
            raise InputError(
                f"Its elements are nested more than {self.deepest:,} deep. Save it as plain text."
            )
        name = local_name(tag)
        if self.skipping_from:
            return
        if name in self.skipped:
            self.skipping_from = self.depth
        elif attributes.get("break") == "no":  # TEI's line end within a word
            self.parts, self.mending = ["".join(self.parts).rstrip().removesuffix("-")], True
        elif name in self.spaces:
            self.parts.append(" ")
        elif self.ends_paragraph(name):
            self.close()

    def end(self, tag: str) -> None:
        name = local_name(tag)
        if not self.skipping_from and name not in self.spaces and self.ends_paragraph(name):
            self.close()
        if self.skipping_from == self.depth:
            self.skipping_from = 0
        self.depth -= 1

    def data(self, text: str) -> None:
        if not self.skipping_from:
            self.length += len(text)
            if self.length > limits.LINE_CHARACTERS:
                raise InputError(
                    f"A paragraph is longer than {limits.LINE_CHARACTERS:,} characters. Divide it."
                )
            self.parts.append(text.lstrip() if self.mending else text)
            self.mending = self.mending and not text.strip()

    def close(self) -> None:
        if self.parts:
            self.found.append("".join(self.parts))
            self.parts, self.length = [], 0


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def xml_paragraphs(opened: AbstractContextManager[IO[Any]], target: Paragraphs) -> Iterator[str]:
    from lxml import etree

    parser = etree.XMLParser(target=target, resolve_entities="internal", no_network=True)  # type: ignore
    return paragraphs(parser, target, opened)


def paragraphs(
    parser: Any, target: Paragraphs, opened: AbstractContextManager[IO[Any]]
) -> Iterator[str]:
    from lxml import etree

    try:
        with opened as stream:
            while block := stream.read(CHUNK):
                parser.feed(block)
                yield from target.found
                target.found.clear()
            parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"Its markup is broken: {error.msg}. Mend it, or save it as plain text."
        ) from error
    yield from target.found
