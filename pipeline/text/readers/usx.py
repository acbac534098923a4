"""Scripture in USFM's XML form: the verse text alone."""

from collections.abc import Iterator, Mapping

from pipeline.text.readers.markup import Paragraphs, blocks_of, xml_paragraphs
from pipeline.text.readers.source import Source
from pipeline.text.readers.usfm import ASIDES, HEADING, POETRY

NAME = "USX"
SKIPPED = {"book", "note", "figure", "sidebar"}
SPACES = {"verse", "optbreak", "cell"}


class Verses(Paragraphs):
    def is_skipped(self, name: str, attributes: Mapping[str, str]) -> bool:
        style = attributes.get("style", "")
        return (
            name in SKIPPED or style in ASIDES or bool(name == "para" and HEADING.fullmatch(style))
        )

    def is_block(self, name: str, attributes: Mapping[str, str]) -> bool:
        return name in ("para", "row", "chapter") and not POETRY.fullmatch(
            attributes.get("style", "")
        )

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "para":
            self.data(" ")
        super().start(tag, attributes)


def recognises(source: Source) -> bool:
    return source.root == "usx"


def read(source: Source) -> Iterator[str]:
    # No element is listed as a block, for then its end would cut off the poetry that follows it.
    return xml_paragraphs(blocks_of(source.member), Verses((), SKIPPED, SPACES))
