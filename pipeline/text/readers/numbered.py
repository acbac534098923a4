"""A sentence or verse to a line, with its number or reference: Leipzig, Tatoeba and Bibles.

These files have no quoting, so a quotation mark is only text.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from pipeline.messages import gettext_noop
from pipeline.text.readers.choosing import Versions, own_language
from pipeline.text.readers.source import Source, mostly

NAME = gettext_noop("numbered lines")
BOOK = r"(?:[1-4] ?)?[^\W\d][^\s\d]{0,20}(?: [^\s\d]{1,12}){0,2}"
NUMBER = r"\d+[a-z]?(?:[-–]\d+[a-z]?)?"
REFERENCE = rf"(?:{BOOK}[ ._|]?|\d+[:.|])?\d+[:.|]{NUMBER}"
VERSE = re.compile(rf"{REFERENCE}(?:\t| +|\||$)([^\t]*)$")
# After a column of ids or books: "7, GEN 1:7", "GEN, 1:7" or "GEN, 1, 7".
VERSE_SECOND = re.compile(
    rf"(?:[\w .-]{{1,20}}\t|\d+ )(?:(?:{BOOK} ?)?\d+:{NUMBER}(?:\t| +|$)|\d+\t\d+\t)([^\t]*)$"
)
VERSE_LAST = re.compile(rf"([^\t]*)\t{REFERENCE}$")
SENTENCE = re.compile(r"\d+\t([^\t]*)$")
# Id, language and text, then perhaps its author and two dates. "pos" and "neg" label opinions.
TATOEBA = re.compile(r"\d+\t(?!pos|neg)([a-z]{3}|\\N)\t([^\t]*)(?:\t\S*(?:\t[\d\\][^\t]*){2})?$")
PLAINLY_NO_PROSE = re.compile(r"\t|^[1-4A-Z][A-Z]{2} \d")
FEWEST_VERSES = 3  # otherwise, for prose too may begin with a time
NEARLY_ALL = 0.9


def recognises(source: Source) -> bool:
    return _shape(source) is not None


def read(source: Source) -> Iterator[str]:
    shape = _shape(source)
    if shape is TATOEBA and not source.column.isdecimal():
        yield from own_language(source, lambda: _translations(source))
    elif shape:
        for line in dropwhile(lambda line: not shape.match(line), _kept(source.lines())):
            found = shape.match(line)
            yield found[shape.groups] if found else line.rpartition("\t")[2]


def _shape(source: Source) -> re.Pattern[str] | None:
    lines = list(_kept(source.top[:200]))
    has_title = len(lines) > FEWEST_VERSES and "\t" not in lines[0] and "\t" in lines[1]
    lines = lines[has_title:]
    for shape in VERSE_LAST, VERSE_SECOND, SENTENCE, TATOEBA, VERSE:
        # Under a header, the file is a table.
        fits = lines and shape.match(lines[0]) and mostly(shape.match, lines, NEARLY_ALL)
        if fits and (PLAINLY_NO_PROSE.search(lines[0]) or len(lines) >= FEWEST_VERSES):
            return shape
    return None


def _kept(lines: Iterable[str]) -> Iterator[str]:
    """Less comments, and numbers that have no text."""
    for line in map(_tidy, lines):
        if not line.startswith(("#", "```")) and not line.isdecimal():
            yield line


def _tidy(line: str) -> str:
    return "\t".join(map(str.strip, line.lstrip("\ufeff").replace("\xa0", " ").strip().split("\t")))


def _translations(source: Source) -> Iterator[Versions]:
    for line in _kept(source.lines()):
        if found := TATOEBA.match(line):
            yield {found[1]: found[2]}
