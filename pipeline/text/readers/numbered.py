"""A sentence or verse to a line, after its number or reference: Leipzig, Tatoeba and Bibles.

These files have no quoting, so a quotation mark is only text.
"""

import re
from collections.abc import Iterator

from pipeline.text.readers.choosing import Versions, own_language
from pipeline.text.readers.source import Source, mostly

NAME = "numbered lines"
BOOK = r"(?:[1-4] ?)?[^\W\d][^\s\d]{0,20}(?: [^\s\d]{1,12}){0,2}"
REFERENCE = rf"(?:{BOOK}[ ._]?|\d+[:.])?\d+[:.]\d+[a-z]?(?:[-–]\d+[a-z]?)?"
VERSE = re.compile(rf"{REFERENCE}(?:\t| +|\||$)([^\t]*)$")
SENTENCE = re.compile(r"\d+\t([^\t]*)$")
# Id, language and text, then perhaps its author and two dates. "pos" and "neg" label opinions.
TATOEBA = re.compile(r"\d+\t(?!pos|neg)([a-z]{3}|\\N)\t([^\t]*)(?:\t\S*(?:\t[\d\\][^\t]*){2})?$")
FEWEST_VERSES = 3  # that only a space follows: prose, too, may begin with a time
NEARLY_ALL = 0.9


def recognises(source: Source) -> bool:
    return _shape(source) is not None


def read(source: Source) -> Iterator[str]:
    shape = _shape(source)
    if shape is TATOEBA and not source.column.isdecimal():
        yield from own_language(source, lambda: _translations(source))
    elif shape:
        for line in _lines(source):
            found = shape.match(line)
            yield found[shape.groups] if found else line.rpartition("\t")[2]


def _shape(source: Source) -> re.Pattern[str] | None:
    lines = [line.strip() for line in source.top[:200] if not line.startswith("#")]
    for shape in SENTENCE, TATOEBA, VERSE:
        # Under a header, the file is a table.
        fits = lines and shape.match(lines[0]) and mostly(shape.match, lines, NEARLY_ALL)
        if fits and ("\t" in lines[0] or len(lines) >= FEWEST_VERSES):
            return shape
    return None


def _lines(source: Source) -> Iterator[str]:
    """Less comments, and numbers that have no text."""
    for line in source.lines():
        line = line.strip().lstrip("\ufeff")
        if not line.startswith("#") and not line.isdecimal():
            yield line


def _translations(source: Source) -> Iterator[Versions]:
    for line in _lines(source):
        if found := TATOEBA.match(line):
            yield {found[1]: found[2]}
