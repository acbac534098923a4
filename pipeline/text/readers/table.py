"""The text column of a CSV, TSV or XLSX file."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO

from pipeline.errors import InputError
from pipeline.files.member import ZIP, Member
from pipeline.files.questions import Ambiguity
from pipeline.files.sheets import Line, Sheet, sheets
from pipeline.files.tables import ALL_SHEETS, heading_key
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.text.readers.choosing import USUAL, text_column
from pipeline.text.readers.numbered import NEARLY_ALL, REFERENCE, VERSE
from pipeline.text.readers.source import Source, mostly

NAME = gettext_noop("table")
HEADING = re.compile(r"|[^\W\d][\w.:/()#-]*( [\w.:/()#-]+){0,2}(?<!\w{4}\.)")
UNSPACED_SEPARATOR = re.compile(r"[;,|]\S|\t")
ROW_ID = re.compile(rf"\d+(\.0)?|{REFERENCE}")
CHAPTER_AND_VERSE = re.compile(r"\d:\d")
HEADING_WORD = re.compile(
    rf"(?i)\b({'|'.join(USUAL)}|id|no|nr|label|date|source|target|translation|language|speaker)s?\b"
)
TITLE_ROWS = 6


def recognises(source: Source) -> bool:
    return source.member.head.startswith(ZIP) or _separator(source) != ""


def read(source: Source) -> Iterator[str]:
    separator = "" if source.member.head.startswith(ZIP) else _separator(source)
    readings = [
        sheet for sheet in sheets(source.member) if sheet.separator == separator and sheet.top
    ]
    usable: dict[str, tuple[Sheet, Line, int]] = {}
    errors = []
    for sheet in readings:
        try:
            usable[sheet.title] = sheet, *_text_column(sheet, source)
        except InputError as error:  # a workbook's other sheets may hold notes or figures
            errors.append(error)
    if errors and not usable:
        raise errors[0]
    for title in _chosen_sheets(source, usable):
        yield from _texts(*usable[title])


def _chosen_sheets(source: Source, usable: dict[str, tuple[Sheet, Line, int]]) -> list[str]:
    """A second sheet is as often a translation or a draft as more of the text."""
    named = [title for title in usable if title.casefold() == source.sheet.casefold()]
    if named or len(usable) < 2 or source.sheet == ALL_SHEETS:
        return named or list(usable)
    headed = [title for title, (_, header, _) in usable.items() if _names_text(header[1], "")]
    if len(headed) == 1 and not source.sheet:  # the others are notes
        source.taken = _("sheet %(title)s", title=headed[0])
        return headed
    samples = {title: next(_texts(*found), "") for title, found in usable.items()}
    problem = _("%(file)s has text on several sheets.", file=source.member.name)
    raise Ambiguity(problem, "sheet", samples | {ALL_SHEETS: ""})


def _texts(sheet: Sheet, header: Line, column: int) -> Iterator[str]:
    header_line, headings = header
    # In the last column, a separator that was not quoted is part of the text.
    is_last = sheet.separator and column == len(headings) - 1
    sample = (cells[column] for line, cells in sheet.top if line > header_line and cells[column:])
    has_references = mostly(VERSE.match, sample, NEARLY_ALL)
    for line, cells in sheet.lines():
        if line > header_line and cells != headings and cells[column:]:
            text = f"{sheet.separator} ".join(cells[column:]) if is_last else cells[column]
            if has_references and (verse := VERSE.match(text)):
                text = verse[1]
            yield from text.split("\n")


def _text_column(sheet: Sheet, source: Source) -> tuple[Line, int]:
    header = _header(sheet.top, source.column) or (0, [])
    rows = [cells for line, cells in sheet.top if line > header[0]]
    names = header[1] or [""] * max(map(len, rows))
    names = [
        name if name and name not in names[:at] else str(at + 1) for at, name in enumerate(names)
    ]
    samples = {name: [cells[at] for cells in rows if cells[at:]] for at, name in enumerate(names)}
    for cells in samples.values():
        if not source.column and mostly(re.compile(REFERENCE).fullmatch, cells):
            cells.clear()  # "Song of Songs 1:1" has words, but is no text
    source.taken = text_column(source, samples)
    column = names.index(source.taken)
    if " " in source.taken and not HEADING_WORD.search(" ".join(names)):
        return (header[0] - 1, [""] * len(names)), column  # only a short first row
    return header, column


def _header(top: list[Line], chosen: str) -> Line | None:
    """The first row that names a text column, or is as wide as the table and all headings."""
    width = _width(top)
    for line, cells in top[:TITLE_ROWS]:
        if all(map(HEADING.fullmatch, cells)) and not any(map(CHAPTER_AND_VERSE.search, cells)):
            named = _names_text(cells, chosen) and (cells[1:] or width == 1)
            if named or (len(cells) == width and sum(map(bool, cells)) >= max(2, width - 1)):
                return line, cells
    return None


def _names_text(cells: list[str], chosen: str) -> bool:
    return any(
        heading_key(cell) in (*USUAL, heading_key(chosen)) for cell in cells if heading_key(cell)
    )


def _width(top: list[Line]) -> int:
    rows = Counter(len(cells) for _, cells in top)
    return max(rows, key=lambda width: (rows[width], width))


def _separator(source: Source) -> str:
    """Empty for a file that is no table."""
    named = source.member.name.lower().endswith((".csv", ".tsv"))
    if not named and not UNSPACED_SEPARATOR.search("\n".join(source.top[:TITLE_ROWS])):
        return ""
    start = Member(
        source.member.name, lambda: BytesIO("\n".join(source.top).encode("utf-8-sig", "replace"))
    )
    readings = [sheet for sheet in sheets(start) if sheet.top]
    for sheet in readings:
        header = _header(sheet.top, source.column) or (0, [])
        is_prose = not named and f"{sheet.separator} ".join(header[1]) in source.top
        if not is_prose and _is_table(sheet, header, named, source.column):
            return sheet.separator
    return "\t" if named and readings else ""  # one column


def _is_table(sheet: Sheet, heading: Line, named: bool, chosen: str) -> bool:
    """Prose has commas too. A table has rows of one width, and a header, ids or a table's name."""
    line, header = heading
    if header[1:] and _names_text(header, chosen):
        return True
    rows = [cells for number, cells in sheet.top if number > line]
    width = _width(sheet.top)
    numbered = any(
        mostly(ROW_ID.fullmatch, (cells[at] for cells in rows if cells[at:]))
        for at in {0, min(1, width - 1), width - 1}
    )
    odd_rows = sum(len(cells) != width for cells in rows)
    if width == 1 or odd_rows > max(bool(header or numbered), len(rows) / 10):
        return False
    return named or (len(rows) >= 3 and bool(header or numbered))
