"""The cells of CSV, TSV and XLSX files as text, before anything is known of their columns."""

import csv
import datetime
import re
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, pairwise
from typing import Any

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import read_lines
from pipeline.files.member import ZIP, Member
from pipeline.messages import gettext as _

SEPARATORS = "\t;,|"  # in order of preference, where they fit equally well
TOP_ROWS = 50
FORMULA = re.compile(r"['\s]*[-=+@]")  # an apostrophe before one only marks the cell as text
ESCAPED = re.compile(r"_x(00[0-9A-F]{2}|FFF[EF])_")  # how .xlsx holds a control character
FENCE = re.compile(r"```\w*")  # around a table copied from Markdown
ROW_ID = re.compile(r"[\w.:-]{0,40}\d\t")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
SHEET_ROWS = 1_048_576

Line = tuple[int, list[str]]  # a row's number as its owner sees it, and its cells

csv.field_size_limit(limits.LINE_CHARACTERS)


@dataclass
class Sheet:
    """A worksheet, or a text file split at one separator. Its cells are trimmed."""

    name: str  # for messages, in the reader's language
    title: str  # a worksheet's own; empty for a text file
    separator: str  # empty for a worksheet
    lines: Callable[[], Iterator[Line]]

    @cached_property
    def top(self) -> list[Line]:
        """Where a header is looked for. A fault among these rows is raised when they are read."""
        top: list[Line] = []
        with suppress(BrokenQuotes):  # most often the mark of a wrong separator
            top.extend(islice(self.lines(), TOP_ROWS))
        return top

    def regularity(self) -> int:
        """How well a separator fits without a header: the rows of the commonest width above 1."""
        rows = max(
            Counter(len(cells) for _, cells in self.top if len(cells) > 1).values(), default=0
        )
        return rows * (2 if self.separator == "\t" else 1)  # a tab is never punctuation


class BrokenQuotes(InputError):
    pass


def sheets(member: Member) -> list[Sheet]:
    """A workbook's visible sheets, or a text file's rival readings: one for each separator."""
    if member.head.startswith(OLD_EXCEL) or b"opendocument.spreadsheet" in member.head[:100]:
        raise InputError(
            _(
                "%(file)s is an .xls, .ods or password-protected spreadsheet. "
                "Save it as .xlsx or .csv.",
                file=member.name,
            )
        )
    if not member.head.startswith(ZIP):
        return [
            Sheet(member.name, "", separator, partial(_text_lines, member, separator))
            for separator in SEPARATORS
        ]
    with _workbook(member) as book:
        titles = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [
        Sheet(
            _sheet_name(member, title) if len(titles) > 1 else member.name,
            title,
            "",
            partial(_worksheet_lines, member, title),
        )
        for title in titles
    ]


def _text_lines(member: Member, separator: str) -> Iterator[Line]:
    lines = (line.lstrip("\ufeff") for line in read_lines(member, newline=""))
    if separator == "\t":
        lines = _closed_rows(lines)
    last = ""
    source = (last := line for line in lines)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > number:
                raise BrokenQuotes(
                    _(
                        "%(file)s, line %(line)s: a quotation mark opens a cell and is not closed. "
                        "Close it or remove it.",
                        file=member.name,
                        line=number,
                    )
                ) from error
            cells = _typed_cells(last, separator)
        cells = [_unguard(cell.replace("\0", " ").strip()) for cell in cells]
        if any(cells) and not (len(cells) == 1 and FENCE.fullmatch(cells[0])):
            yield number, cells


def _closed_rows(lines: Iterator[str]) -> Generator[str, None, None]:
    """Many TSV files have no quoting. Where the next line has an id of its own and as many cells,
    a quotation mark that a line leaves open is text, and swallows no further rows."""
    for line, following in pairwise(chain(lines, [""])):
        is_open = line.count('"') % 2
        alike = is_open and line.count("\t") == following.count("\t")
        if alike and ROW_ID.match(line) and ROW_ID.match(following):
            cells = _typed_cells(line.rstrip("\r\n"), "\t")
            line = "\t".join('"' + cell.replace('"', '""') + '"' for cell in cells) + "\n"
        yield line


def _typed_cells(line: str, separator: str) -> list[str]:
    """A typed line, where quotation marks that do not enclose a whole cell are text."""
    end = re.escape(separator)
    cells = re.findall(
        rf'{end}(?: *"((?:[^"]|"")*+)"[ \r\n]*(?={end}|$)|([^{end}]*))', separator + line
    )
    return [quoted.replace('""', '"') or plain for quoted, plain in cells]


def _unguard(cell: str) -> str:
    return cell[1:].lstrip() if cell.startswith("'") and FORMULA.match(cell) else cell


@contextmanager
def _workbook(member: Member) -> Iterator[Any]:
    import openpyxl

    with member.open_seekable() as stream:
        try:
            # It warns of styles and extensions that it does not keep.
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(
                    stream, read_only=True, data_only=True, keep_links=False
                )
            yield book
        except InputError:
            raise
        except Exception as error:  # openpyxl has none of its own: any kind means a damaged part
            raise InputError(
                _(
                    "%(file)s is not a readable .xlsx spreadsheet. Save it again, or as .csv.",
                    file=member.name,
                )
            ) from error


def _worksheet_lines(member: Member, title: str) -> Iterator[Line]:
    with _workbook(member) as book:
        sheet, count = book[title], 0
        sheet.reset_dimensions()  # some programs state too small a size
        for number, values in enumerate(islice(sheet.iter_rows(values_only=True), SHEET_ROWS), 1):
            if (count := count + len(values)) > limits.TABLE_CELLS:
                raise InputError(
                    _(
                        "%(file)s has more than %(most)s cells. Save it as .csv.",
                        file=member.name,
                        most=f"{limits.TABLE_CELLS:,}",
                    )
                )
            cells = ["" if value is None else _as_text(value) for value in values]
            if any(cells):
                yield number, cells


def _as_text(value: object) -> str:
    match value:
        case str():
            text = ESCAPED.sub(lambda code: chr(int(code[1], 16)), value)
            return text.replace("\0", " ").strip()
        case bool():
            return str(value).lower()  # Excel makes these of the words "true" and "false"
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def _sheet_name(member: Member, title: str) -> str:
    return _("%(file)s, sheet %(title)s", file=member.name, title=title)
