"""WikiExtractor's output: plain articles between <doc> lines."""

import re
from collections.abc import Iterator
from html import unescape

from pipeline.text.readers.source import Source

NAME = "WikiExtractor"
DOCUMENT = re.compile(r"\s*(<doc [^\n]*>|</doc>)\s*$")
LEFT_OVER = re.compile(r"</?[a-z]+(?: [^<>]{0,300})?/?>|__[A-Z]+__")


def recognises(source: Source) -> bool:
    return bool(source.top and DOCUMENT.match(source.top[0]))


def read(source: Source) -> Iterator[str]:
    return (
        LEFT_OVER.sub(" ", unescape(line)) for line in source.lines() if not DOCUMENT.match(line)
    )
