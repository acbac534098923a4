"""Web pages, less their scripts, menus and footers."""

import re
from collections.abc import Iterator

from pipeline import limits
from pipeline.files.member import Member
from pipeline.text.readers.markup import Paragraphs, blocks_of, paragraphs
from pipeline.text.readers.source import Source

NAME = "HTML"
DOCTYPE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<!doctype\s+html", re.IGNORECASE)
BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "dd", "details", "div"),
    *("dl", "dt", "figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"),
    *("li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
ROOTS = {"html", "head", "meta", "title", "a", "b", "em", "font", "i", "span", "strong", *BLOCKS}
SKIPPED = {
    *("button", "footer", "head", "nav", "noscript", "rp", "rt", "script", "select", "style"),
    *("svg", "template"),
}


def recognises(source: Source) -> bool:
    return source.root in ROOTS or bool(DOCTYPE.match(source.start))


def read(source: Source) -> Iterator[str]:
    return page_paragraphs(source.member)


def page_paragraphs(member: Member) -> Iterator[str]:
    from lxml import etree

    target = Paragraphs(BLOCKS, SKIPPED, {"br", "img"}, deepest=limits.HTML_DEPTH)
    parser = etree.HTMLParser(target=target, huge_tree=True)  # type: ignore
    return paragraphs(parser, target, blocks_of(member))
