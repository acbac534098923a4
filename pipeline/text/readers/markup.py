"""Marked-up documents, streamed. Nothing that they refer to is ever fetched."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import CHUNK, open_text
from pipeline.files.member import Member
from pipeline.messages import gettext as _

SAFELY = {"resolve_entities": "internal", "no_network": True}
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
UNDECIDED_PARTS = 5_000  # that are held back in case text follows beside their elements


@dataclass
class OpenElement:
    first_part: int
    has_text: bool  # of its own, beside any children
    separates: bool  # what is inside it from what is around it


@dataclass
class Paragraphs:
    """A target for lxml's parsers. Names are in lower case, without their namespace.

    With `inline`, an element that is in neither list separates paragraphs unless it stands in
    running text. Without it, every element but a block is inline.
    """

    blocks: Collection[str]
    skipped: Collection[str]
    spaces: Collection[str]  # elements that stand between words
    inline: Collection[str] | None = None
    deepest: int = limits.XML_DEPTH
    found: list[str] = field(default_factory=list)
    parts: list[str | None] = field(default_factory=list)  # None where a paragraph may end
    stack: list[OpenElement] = field(default_factory=list)
    length: int = 0  # of `parts`
    skipping_from: int = 0
    mending: bool = False

    def is_skipped(self, name: str, attributes: Mapping[str, str]) -> bool:
        return name in self.skipped

    def is_block(self, name: str, attributes: Mapping[str, str]) -> bool:
        return name in self.blocks

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = local_name(tag)
        in_text = bool(self.stack) and self.stack[-1].has_text
        self.stack.append(element := OpenElement(len(self.parts), in_text, separates=False))
        if len(self.stack) > self.deepest:
            raise InputError(
                _(
                    "Its elements are nested more than %(deepest)s deep. Save it as plain text.",
                    deepest=f"{self.deepest:,}",
                )
            )
        if self.skipping_from:
            return
        if self.is_skipped(name, attributes):
            self.skipping_from = len(self.stack)
        elif attributes.get("break") == "no":  # TEI's line end within a word
            self._mend()
        elif name in self.spaces:
            self.parts.append(" ")
        elif self.is_block(name, attributes):
            self.close()
            element.has_text = True
            element.separates = name in self.blocks
        elif self.inline is not None and name not in self.inline and not in_text:
            self.parts.append(None)
            element.first_part, element.separates = len(self.parts), True

    def end(self, tag: str) -> None:
        if self.skipping_from == len(self.stack):
            self.skipping_from = 0
        if self.stack.pop().separates:
            if local_name(tag) in self.blocks or len(self.parts) > UNDECIDED_PARTS:
                self.close()
            else:
                self.parts.append(None)

    def data(self, text: str) -> None:
        if self.skipping_from:
            return
        self.length += len(text)
        if self.length > limits.LINE_CHARACTERS:
            if None not in self.parts:
                raise InputError(
                    _(
                        "A paragraph is longer than %(most)s characters. Divide it.",
                        most=f"{limits.LINE_CHARACTERS:,}",
                    )
                )
            self.close()
        if self.stack and not self.stack[-1].has_text and not text.isspace():
            element = self.stack[-1]
            element.has_text = True  # so its children so far were inline
            inside = self.parts[element.first_part :]
            self.parts[element.first_part :] = [part for part in inside if part is not None]
        self.parts.append(text.lstrip() if self.mending else text)
        self.mending = self.mending and not text.strip()

    def close(self) -> None:
        text = "".join("\0" if part is None else part for part in self.parts)
        self.found += filter(str.strip, text.split("\0"))
        self.parts, self.length = [], 0
        for element in self.stack if text else ():
            element.first_part = 0

    def _mend(self) -> None:
        while self.parts and self.parts[-1] is not None and not self.parts[-1].strip():
            self.parts.pop()
        if self.parts and (last := self.parts[-1]):
            self.parts[-1] = last.rstrip().removesuffix("-")
        self.mending = True


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def blocks_of(member: Member) -> Iterator[str]:
    with open_text(member) as stream:
        yield stream.read(CHUNK).lstrip().lstrip("\ufeff")
        while block := stream.read(CHUNK):
            yield block


def xml_paragraphs(blocks: Iterable[str | bytes], target: Paragraphs) -> Iterator[str]:
    from lxml import etree

    return paragraphs(etree.XMLParser(target=target, **SAFELY), target, blocks)  # type: ignore


def paragraphs(parser: Any, target: Paragraphs, blocks: Iterable[str | bytes]) -> Iterator[str]:
    with _well_formed():
        for block in blocks:
            parser.feed(block)
            yield from target.found
            target.found.clear()
        parser.close()
    yield from target.found


def elements(member: Member, *names: str) -> Iterator[Any]:
    """Each element of these names, whole. It is emptied when the next is asked for."""
    from lxml import etree

    tags = [f"{{*}}{name}" for name in names]
    parser: Any = etree.XMLPullParser(tag=tags, remove_comments=True, **SAFELY)  # type: ignore
    with _well_formed():
        for block in blocks_of(member):
            parser.feed(block)
            for _event, element in parser.read_events():
                yield element
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
        parser.close()


@contextmanager
def _well_formed() -> Iterator[None]:
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        raise InputError(
            _(
                "Its markup is broken: %(cause)s. Mend it, or save it as plain text.",
                cause=error.msg,
            )
        ) from error
