"""SubRip, WebVTT, SubViewer and SubStation subtitles: what is said, less times and styles."""

import re
from collections.abc import Iterator
from html import unescape

from pipeline.messages import gettext_noop
from pipeline.text.readers.source import Source

NAME = gettext_noop("subtitles")
TIME = r"(?:\d+:)?\d\d?:\d\d[.,]\d+"
TIMING = re.compile(rf"\s*{TIME}(?:\s*-->\s*|,){TIME}")
SUBSTATION = "[script info]"
SUBSTATION_FIELDS = 9  # before a dialogue line's text
MARKUP = re.compile(r"</?\w[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|[♪♫]")  # tags, styles and [sounds]
TURN = re.compile(r"(?:[-–—]|>>)\s*")
CONTINUATION = re.compile(r"^(\.\.\.|…)\s*")
LONGEST_SENTENCE = 20  # lines, in subtitles with no stops


def recognises(source: Source) -> bool:
    if source.start.lstrip().lower().startswith(("webvtt", SUBSTATION)):
        return True
    return any(map(TIMING.match, source.top[:3]))


def read(source: Source) -> Iterator[str]:
    """A sentence goes on from line to line, and into a cue that begins in lower case."""
    parts: list[str] = []
    for opens_cue, written in _lines(source):
        line = CONTINUATION.sub("", unescape(MARKUP.sub("", written)).strip())
        if not line or line in parts[-1:]:  # automatic captions show each line twice
            continue
        turn = TURN.match(line)
        goes_on = line[0].islower() or (parts and parts[-1].endswith(","))
        if turn or (opens_cue and not goes_on) or len(parts) >= LONGEST_SENTENCE:
            yield " ".join(parts)
            parts = []
        parts.append(line[turn.end() :] if turn else line)
    yield " ".join(parts)


def _lines(source: Source) -> Iterator[tuple[bool, str]]:
    """Each line of text, and whether it is the first of its cue."""
    in_cue = first = False
    for line in source.lines():
        if line.startswith("Dialogue:") and not in_cue:
            text = line.split(",", SUBSTATION_FIELDS)[-1].replace("\\h", " ")
            for number, part in enumerate(re.split(r"\\[Nn]", text)):
                yield number == 0, part
        elif TIMING.match(line):
            in_cue = first = True
        elif not line.strip("\n"):
            in_cue = first  # some programs put a blank line after the times
        elif in_cue and not line.strip().isdecimal():
            yield first, line
            first = False
