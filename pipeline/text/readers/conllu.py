"""CoNLL-U, and the CoNLL-X before it: a token to a line, in numbered columns."""

import re
from collections.abc import Iterator

from pipeline.errors import InputError
from pipeline.text.readers.source import Source, mostly
from pipeline.text.readers.tags import lemma_or_none, part_of_speech
from pipeline.text.tokens import Token

NAME = "CoNLL-U"
ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]{1,400}){9}$")


def recognises(source: Source) -> bool:
    rows = [line for line in source.top if not line.startswith("#")]
    return mostly(ROW.match, rows, 0.5) and mostly(lambda row: "\t_" in row, rows, 0.5)


def read(source: Source) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    spaced = True
    for number, line in enumerate(source.lines(), 1):
        line = line.strip().lstrip("\ufeff")
        if sentence and (not line or line.startswith("1\t")):
            yield sentence
            sentence, spaced = [], True
        if not line or line.startswith("#"):
            continue
        cells = line.split("\t")
        if len(cells) < 4:
            raise InputError(
                f"{source.member.name}, line {number} lacks CoNLL-U's columns, which tabs keep apart."
            )
        if (
            cells[0].isdigit()
        ):  # "1-2" is a contraction whose words follow, and "1.1" a word that was left out
            form, lemma, tag = cells[1:4]
            tag = tag if tag != "_" or not cells[4:] else cells[4]
            sentence.append(Token(form, lemma_or_none(form, lemma), part_of_speech(tag), spaced))
            spaced = "SpaceAfter=No" not in cells[-1]
    yield sentence
