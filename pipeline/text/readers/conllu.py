"""CoNLL-U, and the CoNLL-X before it: a token to a line, in numbered columns."""

import re
from collections.abc import Iterator

from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.text.readers.source import Source, mostly
from pipeline.text.readers.tags import lemma_or_none, part_of_speech
from pipeline.text.tokens import Token

NAME = "CoNLL-U"
ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]{1,400}){9}$")
CONTRACTION = re.compile(r"(\d{1,6})-(\d{1,6})")
BOUNDARY = re.compile(r"(?<=[\w-])[#_=+|](?=\w)")  # Finnish "kirja#kauppa", Estonian "raud_tee"


def recognises(source: Source) -> bool:
    rows = [line for line in source.top if not line.startswith("#")]
    return mostly(ROW.match, rows, 0.5) and mostly(lambda row: "\t_" in row, rows, 0.5)


def read(source: Source) -> Iterator[list[Token]]:
    rows: list[list[str]] = []
    for number, line in enumerate(source.lines(), 1):
        line = line.strip().lstrip("\ufeff")
        opens = line.startswith(("1\t", "1-")) and not (rows and rows[-1][0].startswith("1-"))
        if rows and (not line or opens):
            yield _sentence(rows)
            rows = []
        if line and not line.startswith("#"):
            rows.append(line.split("\t"))
            if len(rows[-1]) < 4:
                raise InputError(
                    _(
                        "%(file)s, line %(line)s lacks CoNLL-U's columns, which tabs keep apart.",
                        file=source.member.name,
                        line=number,
                    )
                )
    yield _sentence(rows)


def _sentence(rows: list[list[str]]) -> list[Token]:
    """Row "1-2" is a contraction, whose words follow; "1.1" is a word that was left unsaid."""
    rows = [cells for cells in rows if "." not in cells[0]]
    sentence: list[Token] = []
    spaced, at = True, 0
    while at < len(rows):
        cells = rows[at]
        at += 1
        if span := CONTRACTION.fullmatch(cells[0]):
            size = max(0, int(span[2]) - int(span[1]) + 1)
            words = [_token(word, spaced=False) for word in rows[at : at + size]]
            sentence += _contraction(cells[1], words, spaced)
            at += size
        elif cells[0].isdigit():
            sentence.append(_token(cells, spaced))
        spaced = "SpaceAfter=No" not in cells[-1]
    return sentence


def _contraction(form: str, words: list[Token], spaced: bool) -> list[Token]:
    """Its words, if they spell it; else one token as written, with its main word's lemma."""
    if not words:
        return [Token(form, spaced=spaced)]
    if "".join(word.form for word in words) == form:
        return [words[0]._replace(spaced=spaced), *words[1:]]
    main = next((word for word in words if word.tag != "x"), words[0])
    return [Token(form, main.lemma, main.tag, spaced)]


def _token(cells: list[str], spaced: bool) -> Token:
    form, lemma, tag = cells[1:4]
    if tag == "_" and cells[4:]:
        tag = cells[4]
    lemma = lemma_or_none(form, lemma)
    if not lemma.isalpha():
        lemma = BOUNDARY.sub(lambda mark: _joint(mark, form), lemma)
    return Token(form, lemma, part_of_speech(tag), spaced)


def _joint(mark: re.Match[str], form: str) -> str:
    """What the word itself has where its lemma marks the parts of a compound."""
    if mark[0] in form or " " in form:
        return mark[0]
    before = mark.string[: mark.start()][-3:].lower()
    return "-" if f"{before}-" in form.lower() else ""
