"""The text column of a CSV, TSV or XLSX file."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO

from pipeline.errors import InputError
from pipeline.files.sheets import Line, Sheet, sheets
from pipeline.files.tables import heading_key
from pipeline.files.unpack import ZIP, Member
from pipeline.text.readers.columns import USUAL, text_column
from pipeline.text.readers.source import Source, mostly

NAME = "table"
HEADING = re.compile(r"|[^\W\d][\w.:/()#-]*( [\w.:/()#-]+){0,2}")
TITLE_ROWS = 6


def recognises(source: Source) -> bool:
    return source.member.head.startswith(ZIP) or _separator(source) != ""


def read(source: Source) -> Iterator[str]:
    separator = "" if source.member.head.startswith(ZIP) else _separator(source)
    readings = [sheet for sheet in sheets(source.member) if sheet.separator == separator and sheet.top]
    errors = []
    for sheet in readings:
        try:
            header, at = _text_column(sheet, source.column)
        except InputError as error:  # a workbook's other sheets may hold notes or figures
            errors.append(error)
            continue
        for line, cells in sheet.lines():
            if line > header[0] and cells != header[1] and cells[at:]:
                last = at == len(header[1]) - 1 and separator  # so an unquoted separator is part of its text
                yield from (f"{separator} ".join(cells[at:]) if last else cells[at]).split("\n")
    if errors and len(errors) == len(readings):
        raise errors[0]


def _text_column(sheet: Sheet, chosen: str) -> tuple[Line, int]:
    header = _header(sheet.top, chosen) or (0, [])
    rows = [cells for line, cells in sheet.top if line > header[0]]
    names = header[1] or [""] * max(map(len, rows))
    names = [name if name and name not in names[:at] else str(at + 1) for at, name in enumerate(names)]
    samples = {name: [cells[at] for cells in rows if cells[at:]] for at, name in enumerate(names)}
    return header, names.index(text_column(sheet.name, samples, chosen))


def _header(top: list[Line], chosen: str) -> Line | None:
    """The first row that names a text column, or that is as wide as the table and holds only headings."""
    wanted = {*USUAL, heading_key(chosen)} - {""}
    width = _width(top)
    for line, cells in top[:TITLE_ROWS]:
        if all(map(HEADING.fullmatch, cells)):
            named = any(heading_key(cell) in wanted for cell in cells) and (cells[1:] or width == 1)
            if named or (len(cells) == width and sum(map(bool, cells)) >= max(2, width - 1)):
                return line, cells
    return None


def _width(top: list[Line]) -> int:
    return max((count, width) for width, count in Counter(len(cells) for _, cells in top).items())[1]


def _separator(source: Source) -> str:
    """Prose has commas too, so a table needs rows of one width, and tabs, a header or a table's file name."""
    start = Member(source.member.name, lambda: BytesIO(source.start.encode("utf-8-sig", "replace")))
    named = source.member.name.lower().endswith((".csv", ".tsv"))
    if not named and not any(separator in "".join(source.top[:TITLE_ROWS]) for separator in "\t;,|"):
        return ""
    readings = [sheet for sheet in sheets(start) if sheet.top]
    for sheet in readings:
        width, header = _width(sheet.top), _header(sheet.top, source.column)
        even = sum(len(cells) == width for _, cells in sheet.top) >= 0.8 * len(sheet.top) - bool(header) * 2
        if header and header[1][1:] and {*USUAL, heading_key(source.column) or "text"} & set(map(heading_key, header[1])):
            return sheet.separator
        if width > 1 and even and (named or (len(sheet.top) > 2 and (header or _numbered(sheet)))):
            return sheet.separator
    return "\t" if named and readings else ""


def _numbered(sheet: Sheet) -> bool:
    """As the sentences of the Leipzig and Tatoeba collections are."""
    return sheet.separator == "\t" and mostly(str.isdigit, (cells[0] for _, cells in sheet.top))
