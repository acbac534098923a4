"""A table with a row for each translation or each sense."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pipeline.dictionaries.records import Options, WrittenSense
from pipeline.errors import InputError
from pipeline.files.member import Member
from pipeline.files.sheets import sheets
from pipeline.files.tables import (
    Naming,
    Row,
    Table,
    by_headings,
    find_tables,
    heading_key,
    read_table,
)
from pipeline.languages import code_of, shipped
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop

LABEL = gettext_noop("table")
HEADINGS = {
    **dict.fromkeys(["lemma", "lemmas", "headword", "word", "words", "lexeme"], "lemma"),
    **dict.fromkeys(["translation", "translations", "equivalent"], "translation"),
    **dict.fromkeys(["pos", "part of speech", "word class", "upos"], "pos"),
    **dict.fromkeys(["definition", "meaning"], "definition"),
    **dict.fromkeys(["gloss", "glosses"], "gloss"),
    **dict.fromkeys(["sense", "sense number"], "sense"),
    **dict.fromkeys(["example", "examples"], "example"),
    **dict.fromkeys(["domain", "domains", "semantic domain", "semantic field"], "domain"),
}
MEANINGS = {"translation", "gloss", "definition"}


def read(files: Sequence[Member], options: Options) -> Iterator[WrittenSense]:
    for member in files:
        numbered: dict[tuple[str, str, str], WrittenSense] = {}
        for row in _rows(member, options):
            sense = _sense(row)
            if not row["sense"]:
                yield sense
                continue
            first = numbered.setdefault((row["lemma"], row["pos"], row["sense"]), sense)
            if first is not sense:
                first.equivalents += sense.equivalents
                first.examples += sense.examples
                first.domains += sense.domains
                first.definition = first.definition or sense.definition
        yield from numbered.values()


def _rows(member: Member, options: Options) -> Iterator[Row]:
    tables = find_tables(sheets(member), _naming(options))
    usable = [table for table in tables if _is_header(table)]
    if usable:
        return chain.from_iterable(table.rows() for table in usable)
    return read_table(member, ["lemma", "translation"], ["pos"], HEADINGS, in_order=True)


def _is_header(table: Table) -> bool:
    """Under other rows like it, "engelsk, English" is one more of them."""
    if "lemma" not in table.columns or not MEANINGS & table.columns.keys():
        return False
    if heading_key(table.header[table.columns["lemma"]]) in map(heading_key, HEADINGS):
        return True
    above = [cells for line, cells in table.sheet.top if line < table.line]
    return all(sum(map(bool, cells)) < 2 for cells in above)


def _naming(options: Options) -> Naming:
    """A column may be headed by its language, as in "Swahili, English" or "sw, en"."""
    usual = by_headings(HEADINGS)
    code = code_of(options.pivot_language)
    pivot_name = heading_key(shipped(code)["name"] or code)

    def names_pivot(heading: str) -> bool:
        is_code = heading in (code, heading_key(options.pivot_language))
        return is_code or heading == pivot_name or (len(heading) == 3 and code_of(heading) == code)

    def naming(cells: list[str]) -> dict[str, int]:
        columns = usual(cells)
        unnamed = {
            at: heading_key(cell)
            for at, cell in enumerate(cells)
            if cell and at not in columns.values()
        }
        pivots = [at for at, heading in unnamed.items() if names_pivot(heading)]
        others = [at for at in unnamed if at not in pivots]
        if not pivots or "translation" in columns:
            return columns
        if "lemma" in columns:
            return columns | {"translation": pivots[0]}
        if len(others) == 1:
            return columns | {"translation": pivots[0], "lemma": others[0]}
        return columns

    return naming


def _sense(row: Row) -> WrittenSense:
    if not row["lemma"].strip():
        raise InputError(
            _("%(place)s has no lemma. Fill it in, or delete the row.", place=row.place)
        )
    # Beside a definition a gloss is a translation, and beside a translation it is a definition.
    if "translation" in row or "definition" not in row:
        translation, definition = row["translation"], row["definition"] or row["gloss"]
    else:
        translation, definition = row["gloss"], row["definition"]
    return WrittenSense(
        row.place,
        row["lemma"].replace("\n", "; "),
        row["pos"],
        equivalents=translation.splitlines(),
        definition=definition,
        examples=row["example"].splitlines(),
        domains=row["domain"].split(";"),
        plain=not (definition or row["sense"]),
    )
