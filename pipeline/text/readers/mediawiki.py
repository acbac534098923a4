"""A MediaWiki dump or export: the prose of its articles."""

import re
from collections.abc import Iterator
from html import unescape

from pipeline.messages import gettext_noop
from pipeline.text.readers.markup import elements
from pipeline.text.readers.source import Source

NAME = gettext_noop("MediaWiki dump")
NOT_PROSE = {"ref", "references", "table", "gallery", "math", "source", "syntaxhighlight", "pre"}
# A picture, a category or another wiki, under whatever name the wiki's language has for it.
OTHER_NAMESPACE = re.compile(r"[^:]{1,30}:(\S| .*\.\w{3,4}$)|(?i:category|file|image):")
LEFT_OVER = re.compile(r"'{2,}|__[^\W\d_]+__|</?\w[^<>]{0,300}>|\[\[|\]\]|\{\{|\}\}|^[|!].*", re.M)


def recognises(source: Source) -> bool:
    return source.root == "mediawiki"


def read(source: Source) -> Iterator[str]:
    for page in elements(source.member, "page"):
        is_article = page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None
        revisions = page.findall("{*}revision/{*}text")
        wikitext = revisions[-1].text if is_article and revisions else ""
        if wikitext and not wikitext.upper().startswith("#REDIRECT"):
            yield from LEFT_OVER.sub("", unescape(_prose(wikitext))).split("\n")


def _prose(wikitext: str) -> str:
    import mwparserfromhell
    from mwparserfromhell.nodes import Heading, Node, Tag, Text, Wikilink

    # Bold and italics are so often left open that the parser would lose its way in them.
    code = mwparserfromhell.parse(wikitext, skip_style_tags=True)

    def prune(part: mwparserfromhell.wikicode.Wikicode) -> None:
        kept: list[Node] = []
        for node in part.nodes:
            if isinstance(node, Tag) and str(node.tag).lower() == "br":
                kept.append(Text(" "))
            elif isinstance(node, Tag) and str(node.tag).lower() not in NOT_PROSE:
                prune(node.contents)
                kept.append(node)
            elif isinstance(node, Wikilink):
                kept += [] if OTHER_NAMESPACE.match(str(node.title)) else [node]
            elif not isinstance(node, Tag | Heading):
                kept.append(node)
        part.nodes[:] = kept

    prune(code)
    return str(code.strip_code())
