"""Web pages, less their scripts, menus and footers."""

import re
from collections.abc import Iterator

from pipeline import limits
from pipeline.files.decoding import open_text
from pipeline.text.readers.markup import Paragraphs, paragraphs
from pipeline.text.readers.source import Source

NAME = "HTML"
START = re.compile(
    r"\s*+(?:<\?.*?>\s*+|(?><!--.*?-->)\s*+)*+<(!doctype\s+html|(html|head|body|meta|title|div|p|h1|article|section)\b)",
    re.IGNORECASE | re.DOTALL,
)
BLOCKS = re.compile(
    r"address|article|blockquote|body|caption|d[dlt]|details|div|fig(ure|caption)|h[1-6r]|header|li|main|[ou]l|p|pre"
    r"|section|summary|table|t[dhr]"
)
SKIPPED = {
    "head",
    "script",
    "style",
    "noscript",
    "template",
    "nav",
    "footer",
    "svg",
    "select",
    "button",
    "rt",
}


def recognises(source: Source) -> bool:
    return bool(START.match(source.start))


def read(source: Source) -> Iterator[str]:
    from lxml import etree

    target = Paragraphs(
        lambda name: bool(BLOCKS.fullmatch(name)), SKIPPED, {"br", "img"}, limits.HTML_DEPTH
    )
    return paragraphs(
        etree.HTMLParser(target=target, huge_tree=True), target, open_text(source.member)
    )  # type: ignore
