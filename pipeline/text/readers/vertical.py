"""A token to a line, with any of its lemma and tags, and with structure in angle brackets."""

import re
from collections.abc import Iterator
from html import unescape

from pipeline.messages import gettext_noop
from pipeline.text.readers.source import Source, mostly
from pipeline.text.readers.tags import LEMPOS, part_of_speech, token
from pipeline.text.tokens import Token

NAME = gettext_noop("vertical")
STRUCTURE = re.compile(r"</?\w[^\t]*>$|<[?!]|-DOCSTART-|# ?\w+ ?[=:] ")
SENTENCE_BREAK = re.compile(r"</?(s|p|doc|text|sentence)\b")
HEADINGS = {"word", "form", "token", "lemma", "tag", "pos", "upos", "label", "ner"}
ENTITY = re.compile(r"O|[BIESLU]-[A-Za-z][\w.-]*")  # outside a name, at its beginning, inside it
TAG = re.compile(rf"{ENTITY.pattern}|[A-Z][-A-Z0-9$_:|+]*|\W+")
NUMBERED = re.compile(r"\d+(\t\S+\t| \S+ )\S")
FEWEST_ROWS = 4  # for columns that only spaces divide


def recognises(source: Source) -> bool:
    rows = _top_rows(source)
    if not mostly(lambda form: " " not in form, (row[0] for row in rows)):
        return False
    if all(len(row) == 1 for row in rows):
        return "<s>" in source.top and mostly(
            lambda form: "<" not in form, (row[0] for row in rows)
        )
    labelled = mostly(ENTITY.fullmatch, (row[-1] for row in rows))
    few_spaces = mostly(lambda cells: cells.count(" ") < 3, ("".join(row[:3]) for row in rows))
    return few_spaces and (labelled or max(_columns(rows)) > 0)


def read(source: Source) -> Iterator[list[Token]]:
    lemma_at, tag_at = _columns(rows := _top_rows(source))
    lempos = lemma_at > 0 and mostly(
        LEMPOS.search, (row[lemma_at] for row in rows if row[lemma_at:])
    )
    marked = (
        any(re.match(r"\s*<s[ >]", line) for line in source.top) or "\n\n" in source.start.strip()
    )
    separator, numbered = _separator(source), _is_numbered(source)
    sentence: list[Token] = []
    glued = False
    for line in map(str.strip, source.lines()):
        if line in ("<g/>", "<g />"):
            glued = True
        elif not line or STRUCTURE.match(line):
            if not line or SENTENCE_BREAK.match(line):
                yield sentence
                sentence = []
        elif not _is_header(cells := line.split(separator)[numbered:] or [""]):
            form, lemma, tag = (
                unescape(cells[at]) if 0 <= at < len(cells) else "" for at in (0, lemma_at, tag_at)
            )
            made = token(form, LEMPOS.sub("", lemma) if lempos else lemma, tag, sentence)
            sentence.append(made._replace(spaced=False) if glued else made)
            glued = False
            if not marked and form in (".", "!", "?"):
                yield sentence
                sentence = []
    yield sentence


def _token_lines(source: Source) -> list[str]:
    return [line for line in map(str.strip, source.top[:400]) if not STRUCTURE.match(line)]


def _separator(source: Source) -> str | None:
    """A tab; or any space, where nearly every line has as many cells and ends in a tag."""
    lines = _token_lines(source)
    if len(lines) < FEWEST_ROWS or "\t" in lines[0]:
        return "\t"
    width = len(lines[0].split())

    def fits(line: str) -> bool:
        cells = line.split()
        return len(cells) == width > 1 and bool(TAG.fullmatch(cells[-1]))

    return None if mostly(fits, lines, 0.9) else "\t"


def _top_rows(source: Source) -> list[list[str]]:
    separator, numbered = _separator(source), _is_numbered(source)
    return [line.split(separator)[numbered:] or [""] for line in _token_lines(source)]


def _is_numbered(source: Source) -> bool:
    """Whether each token comes after its number, and before a tag."""
    return mostly(NUMBERED.match, _token_lines(source), 0.9)


def _is_header(cells: list[str]) -> bool:
    return (
        len(cells) > 1
        and all(cell.lower() in HEADINGS for cell in cells)
        and cells[0].lower() != cells[1].lower()
    )


def _columns(rows: list[list[str]]) -> tuple[int, int]:
    """The lemmas' column and the tags', or -1. Lemmas mostly begin as their forms do."""
    later = range(1, min(6, max(map(len, rows), default=0)))
    alike = {
        at: sum(row[at][:2].lower() == row[0][:2].lower() for row in rows if row[at:])
        for at in later
    }
    lemma_at = max(
        (at for at in later if alike[at] > len(rows) / 2), key=alike.__getitem__, default=-1
    )
    others = [at for at in later if at != lemma_at]
    classed = {
        at: sum(part_of_speech(row[at]) not in ("", "x") for row in rows if row[at:])
        for at in others
    }
    tag_at = max(
        (at for at in others if classed[at] > len(rows) / 10), key=classed.__getitem__, default=-1
    )
    return lemma_at, tag_at
