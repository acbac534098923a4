"""Tables with named columns: read as people save them, and written so that nothing in them runs."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.folders import refuse_if_locked
from pipeline.files.member import Member
from pipeline.files.places import line_namer
from pipeline.files.questions import Ambiguity
from pipeline.files.sheets import FORMULA, SHEET_ROWS, Sheet, sheets
from pipeline.files.unpack import members
from pipeline.messages import gettext as _

# What could run: a formula proper, or a sign before a function, a link or a command.
# "-și" and "+1" are none.
LIVE_FORMULA = re.compile(r"\s*=|\s*[-+@].*?(\w\s*\(|[|!])|'['\s]*[-=+@]", re.DOTALL)
NOT_IN_XLSX = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4})")

CELL_CHARACTERS = 32_767
ALL_SHEETS = "all"

Rows = Iterable[Sequence[object]]
# From a row's cells to the position of each column that it names.
Naming = Callable[[list[str]], dict[str, int]]


class Row(dict[str, str]):
    """Cells by column name. A column that the file lacks is not `in` the row, and reads as ""."""

    line: int
    place: str  # "words.csv, line 7", to begin a message with

    def __missing__(self, column: str) -> str:
        return ""


@dataclass
class Table:
    """A sheet whose header has been found."""

    sheet: Sheet
    line: int  # of the header, or 0 where there is none
    header: list[str]
    columns: dict[str, int]

    def rows(self) -> Iterator[Row]:
        name_line = line_namer(self.sheet.name)
        for count, (line, cells) in enumerate(self.sheet.lines()):
            repeats_header = cells == self.header and len(cells) > 1  # as on each page
            if line <= self.line or repeats_header:
                continue
            row = Row(
                (name, cells[at] if at < len(cells) else "") for name, at in self.columns.items()
            )
            row.line, row.place = line, name_line(line)
            if count > limits.TABLE_ROWS:
                raise InputError(
                    _(
                        "%(sheet)s has more than %(most)s rows. Split it.",
                        sheet=self.sheet.name,
                        most=f"{limits.TABLE_ROWS:,}",
                    )
                )
            if self.sheet.separator in (",", ";", "|") and any(cells[len(self.header) :]):
                raise InputError(
                    _(
                        "%(place)s has more cells than there are columns. "
                        'Put quotation marks around any cell that holds "%(separator)s".',
                        place=row.place,
                        separator=self.sheet.separator,
                    )
                )
            if any(row.values()):
                yield row


def read_table(
    source: Path | Member,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] = {},
    in_order: bool = False,
    sheet: str = ALL_SHEETS,
) -> Iterator[Row]:
    """The rows under the header that names every required column.

    `aliases` maps other headings to column names.
    With `in_order`, a table that has no header may have just these columns, in this order.
    `sheet` is the title of the worksheet to read. Without one, several that fit raise an Ambiguity.
    """
    member = source if isinstance(source, Member) else only_member(source)
    readings = sheets(member)
    tables = find_tables(
        readings, by_headings({name: name for name in (*required, *optional)} | dict(aliases))
    )
    whole = [table for table in tables if table.columns.keys() >= set(required)]
    if not whole and in_order and all(table.line > table.sheet.top[0][0] for table in tables):
        whole = _headless(readings, required, optional)
    if not whole:
        missing = [name for name in required if not tables or name not in tables[0].columns]
        raise InputError(
            _(
                "%(file)s has no column headed %(names)s. "
                "It needs a header row with: %(required)s.",
                file=member.name,
                names=_(" or ").join(missing),
                required=", ".join(required),
            )
        )
    return chain.from_iterable(table.rows() for table in chosen(whole, sheet))


def chosen(tables: list[Table], title: str) -> list[Table]:
    """A second sheet is as often a draft or a list of rejects as more of the same."""
    by_title = {table.sheet.title or table.sheet.name: table for table in tables}
    named = [table for name, table in by_title.items() if name.casefold() == title.casefold()]
    if title and named:
        return named
    if title == ALL_SHEETS or (len(tables) < 2 and not title):
        return tables
    problem = (
        _("No sheet is called “%(title)s”.", title=title)
        if title
        else _("Several sheets could be read.")
    )
    samples = {
        name: " ".join(next(table.rows(), Row()).values()) for name, table in by_title.items()
    }
    raise Ambiguity(problem, "sheet", samples | {ALL_SHEETS: ""})


def _headless(
    readings: list[Sheet], required: Sequence[str], optional: Sequence[str]
) -> list[Table]:
    names = [*required, *optional]
    for sheet in readings:
        if sheet.top and all(len(required) <= len(cells) <= len(names) for _, cells in sheet.top):
            return [Table(sheet, 0, [""] * len(names), {name: at for at, name in enumerate(names)})]
    return []


def only_member(path: Path) -> Member:
    found = list(islice(members([path]), 2))
    if not found:
        raise InputError(_("%(file)s holds no file. Give the table alone.", file=path.name))
    if len(found) > 1:
        raise InputError(_("%(file)s holds several files. Give the table alone.", file=path.name))
    return found[0]


def heading_key(heading: str) -> str:
    """ "Corrected lemma", "corrected_lemma" and "CorrectedLemma:" are one heading."""
    return "".join(filter(str.isalnum, heading.casefold()))


def by_headings(headings: Mapping[str, str]) -> Naming:
    """Name columns by a map of headings to names, in which the earlier of two headings wins."""
    names = {heading_key(heading): name for heading, name in headings.items()}

    def naming(cells: list[str]) -> dict[str, int]:
        positions = {heading_key(cell): at for at, cell in reversed(list(enumerate(cells)))}
        return {name: positions[key] for key, name in reversed(names.items()) if key in positions}

    return naming


def find_tables(readings: list[Sheet], naming: Naming) -> list[Table]:
    """The header is the row that names most columns. Each worksheet may hold a table."""
    tables = []
    for sheet in readings:
        rivals = [Table(sheet, line, cells, naming(cells)) for line, cells in sheet.top]
        if (
            best := max(rivals, key=lambda table: len(table.columns), default=None)
        ) and best.columns:
            tables.append(best)
    if tables and tables[0].sheet.separator:
        return [max(tables, key=lambda table: (len(table.columns), len(table.header)))]
    return tables


def write_table(path: Path, header: Sequence[str], rows: Rows, for_scripts: bool = False) -> None:
    """Write .xlsx, .csv or, under any other name, TSV. `read_table` gives back every cell, trimmed.

    In CSV and TSV an apostrophe goes before text that a spreadsheet would take for a formula.
    Scripts do not remove it, so `for_scripts` puts it only before what could run, and leaves a
    suffix such as "-și" as it is.
    """
    refuse_if_locked(path)
    try:
        with path.open("wb") as file:
            write_rows(file, path.suffix.lower(), header, rows, for_scripts)
    except OSError as error:
        raise InputError(
            _("%(path)s cannot be written: %(cause)s.", path=path, cause=error.strerror)
        ) from error


def write_rows(
    file: BinaryIO, suffix: str, header: Sequence[str], rows: Rows, for_scripts: bool = False
) -> None:
    """`write_table` for a file that is open already, such as a download."""
    if suffix == ".xlsx":
        file.write(_workbook(header, rows))
        return
    guarded = LIVE_FORMULA if for_scripts else FORMULA
    encoding = "utf-8-sig" if suffix == ".csv" else "utf-8"  # Excel needs the byte order mark
    text = codecs.getwriter(encoding)(file)
    writer = csv.writer(text, delimiter="," if suffix == ".csv" else "\t")
    for row in chain([header], rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and guarded.match(cell) else cell for cell in row
        )


def _workbook(header: Sequence[str], rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell_of(value: object, bold: bool = False) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, NOT_IN_XLSX.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        cell.data_type = "s"  # never a formula or an error code
        if bold:
            cell.font = Font(bold=True)
        elif FORMULA.match(value):
            cell.quotePrefix = True  # and not after it is edited, either
        return cell

    rows = iter(rows)
    first = list(islice(rows, 200))
    for at, column in enumerate(zip(header, *first, strict=False), 1):
        sheet.column_dimensions[get_column_letter(at)].width = min(
            60, 3 + max(len(str(value)) for value in column)
        )
    sheet.freeze_panes = "A2"
    sheet.append([cell_of(heading, bold=True) for heading in header])
    for count, row in enumerate(chain(first, rows), 2):
        if count > SHEET_ROWS or any(
            isinstance(value, str) and len(value) > CELL_CHARACTERS for value in row
        ):
            sheet.close()
            raise InputError(
                _(
                    "Row %(count)s is more than an .xlsx sheet can hold. "
                    "Write .tsv or .csv instead.",
                    count=f"{count:,}",
                )
            )
        sheet.append([cell_of(value) for value in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()
