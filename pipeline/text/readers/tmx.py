"""Translation memories: the project's side of each unit."""

from collections.abc import Iterator
from typing import Any

from pipeline.text.readers.choosing import Versions, own_language
from pipeline.text.readers.markup import XML_LANG, elements
from pipeline.text.readers.source import Source

NAME = "TMX"
NATIVE_CODES = ("{*}bpt", "{*}ept", "{*}it", "{*}ph", "{*}ut")  # the translated file's own markup


def recognises(source: Source) -> bool:
    return source.root == "tmx"


def read(source: Source) -> Iterator[str]:
    return own_language(source, lambda: map(_segments, elements(source.member, "tu")))


def _segments(unit: Any) -> Versions:
    for code in list(unit.iter(*NATIVE_CODES)):
        code.clear(keep_tail=True)
    segments = {}
    for segment in unit.iterfind("{*}tuv/{*}seg"):
        variant = segment.getparent()
        segments[variant.get(XML_LANG) or variant.get("lang", "")] = "".join(segment.itertext())
    return segments
