"""FieldWorks' interlinear texts: the vernacular line, less morphemes, glosses and translations."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pipeline.messages import gettext_noop
from pipeline.text.readers.choosing import Versions, own_language
from pipeline.text.readers.markup import elements
from pipeline.text.readers.source import Source
from pipeline.text.readers.tags import touches

NAME = gettext_noop("FLEx text")


def recognises(source: Source) -> bool:
    return source.root == "document" and "<interlinear-text" in source.start


def read(source: Source) -> Iterator[str]:
    return own_language(source, lambda: map(_lines, elements(source.member, "phrase")))


def _lines(phrase: Any) -> Versions:
    """Its text in each writing system: as it was typed or, where that is not kept, by its words."""
    typed = {item.get("lang", ""): item.text for item in phrase.iterfind("item[@type='txt']")}
    words: dict[str, list[str]] = defaultdict(list)
    for item in phrase.iterfind("words/word/item"):
        if item.get("type") in ("txt", "punct") and item.text:
            line = words[item.get("lang", "")]
            if line and not touches(line[-1], item.text):
                line.append(" ")
            line.append(item.text)
    joined = {tag: "".join(line) for tag, line in words.items()}
    return joined | {tag: text for tag, text in typed.items() if text}
