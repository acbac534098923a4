"""Vertical files: a token to a line with its lemma and tag, in either order, and structure in angle brackets."""

import re
from collections.abc import Iterator
from html import unescape

from pipeline.text.readers.source import Source, mostly
from pipeline.text.readers.tags import LEMPOS, part_of_speech, token
from pipeline.text.tokens import Token

NAME = "vertical"
STRUCTURE = re.compile(r"</?\w[^\t]*>$|<[?!]")
HEADINGS = {"word", "form", "token", "lemma", "tag", "pos", "upos"}


def recognises(source: Source) -> bool:
    rows = _top_rows(source)
    if not mostly(
        lambda line: " " not in line.partition("\t")[0], ("\t".join(row) for row in rows)
    ):
        return False
    if all(len(row) == 1 for row in rows):
        return "<s>" in source.top and mostly(lambda row: "<" not in row, (row[0] for row in rows))
    return max(_columns(rows)) > 0 and mostly(
        lambda line: line.count(" ") < 3, ("".join(row[:3]) for row in rows)
    )


def read(source: Source) -> Iterator[list[Token]]:
    lemma_at, tag_at = _columns(rows := _top_rows(source))
    lempos = lemma_at > 0 and mostly(
        LEMPOS.search, (row[lemma_at] for row in rows if row[lemma_at:])
    )
    marked = any(re.match(r"<s[ >]", line) for line in source.top) or "\n\n" in source.start.strip()
    sentence: list[Token] = []
    glued = False
    for line in map(str.strip, source.lines()):
        if line in ("<g/>", "<g />"):
            glued = True
        elif not line or STRUCTURE.match(line):
            if not line or re.match(r"</?(s|p|doc|text|sentence)\b", line):
                yield sentence
                sentence = []
        elif not _is_header(cells := line.split("\t")):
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


def _top_rows(source: Source) -> list[list[str]]:
    return [line.split("\t") for line in source.top[:400] if not STRUCTURE.match(line.strip())]


def _is_header(cells: list[str]) -> bool:
    return (
        len(cells) > 1
        and all(cell.lower() in HEADINGS for cell in cells)
        and cells[0].lower() != cells[1].lower()
    )


def _columns(rows: list[list[str]]) -> tuple[int, int]:
    """Lemmas mostly begin as their forms do, and tags name word classes. -1 is a column that is not there."""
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
