"""Which column holds what: told by the user, or guessed from the headings or the cells."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.member import ZIP, Member
from pipeline.files.sheets import OLD_EXCEL, SEPARATORS, Sheet, sheets
from pipeline.files.tables import Table, find_tables, heading_key
from pipeline.formats.common.names import pos_named, relation_kind
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.relations import SYNSET_RELATIONS

ROLES = {
    "": gettext_noop("Not read"),
    "id": gettext_noop("Synset id"),
    "lemmas": gettext_noop("Word or words"),
    "pos": gettext_noop("Part of speech"),
    "definition": gettext_noop("Definition"),
    "examples": gettext_noop("Examples"),
    "hypernym": gettext_noop("Hypernyms, by id or word"),
    "instance_hypernym": gettext_noop("Instance of"),
    "hyponym": gettext_noop("Hyponyms"),
    "antonym": gettext_noop("Antonyms"),
    "holo_part": gettext_noop("Part of"),
    "mero_part": gettext_noop("Has parts"),
    "holonym": gettext_noop("Holonyms of any kind"),
    "meronym": gettext_noop("Meronyms of any kind"),
    "relations": gettext_noop("Other relations, as kind:id"),
    "ili": gettext_noop("Interlingual id"),
    "offset": gettext_noop("Princeton offset"),
    "language": gettext_noop("Language"),
}
_HEADINGS = {
    "id": "id synsetid conceptid sid synsetno",
    "lemmas": "lemma lemmas word words synonym synonyms members literal literals headword term "
    "terms writtenform",
    "pos": "pos partofspeech wordclass",
    "definition": "definition definitions def gloss meaning",
    "examples": "example examples usage examplesentence",
    "hypernym": "hypernyms hypernymid hypernymids hypernymsynset parent parents parentid",
    "instance_hypernym": "instancehypernyms",
    "hyponym": "hyponyms hyponymid hyponymids",
    "antonym": "antonyms",
    "holo_part": "partof",
    "holonym": "holonyms",
    "meronym": "meronyms",
    "relations": "relations otherrelations",
    "ili": "ili iliid cili",
    "offset": "offset pwn pwnid pwnoffset pwn30 princeton princetonid princetonoffset",
    "language": "language lang",
}
ROLE_OF_HEADING = {
    heading: role for role, headings in _HEADINGS.items() for heading in headings.split()
}
ORDINARY_HEADINGS = ("domain", "other", "location", "result")  # though relations have these names
SYNSET_ID = re.compile(r"\S{0,40}\d{6}[-_][nvarsb]|[nvar]#?\d{8}|\d{8}")
ILI = re.compile(r"i\d+")
PREVIEW_ROWS = 8


class Mapped(NamedTuple):
    """A table whose rows go by heading, and the role of each heading."""

    table: Table
    roles: dict[str, str]


def recognises(member: Member) -> bool:
    name = member.name.lower()
    if member.head.startswith((*ZIP, OLD_EXCEL)):
        return not name.endswith((".docx", ".doc", ".odt", ".pptx", ".epub"))
    lines = [line for line in member.start.split("\n") if line.strip()][:50]
    if not lines or lines[0].lstrip().startswith(("<", "{", "%PDF")):
        return False
    widths = Counter(
        (mark, line.count(mark)) for mark in SEPARATORS for line in lines if mark in line
    )
    is_regular = max(widths.values(), default=0) > 0.7 * len(lines)
    is_headed = any(
        _role(cell) == "lemmas" for line in lines[:5] for cell in re.split(f"[{SEPARATORS}]", line)
    )
    return is_regular or is_headed or name.endswith((".csv", ".tsv"))


class Preview(NamedTuple):
    headings: list[str]
    rows: list[list[str]]  # the first few
    roles: dict[str, str]  # a guess for each heading
    sheets: list[str]  # their titles, if there are several
    has_header: bool


def preview(member: Member) -> Preview:
    found = mapped_tables(member, None)
    if not found:
        raise InputError(_("%(file)s is empty.", file=member.name))
    roles = {heading: role for mapped in reversed(found) for heading, role in mapped.roles.items()}
    headings = list(dict.fromkeys(heading for mapped in found for heading in mapped.roles))
    first = found[0].table
    rows = [[row[heading] for heading in headings] for row in islice(first.rows(), PREVIEW_ROWS)]
    titles = [mapped.table.sheet.title for mapped in found] if len(found) > 1 else []
    return Preview(headings, rows, roles, titles, any(first.header))


def mapped_tables(member: Member, chosen: Mapping[str, str] | None) -> list[Mapped]:
    """What the user has chosen for a heading overrules the guess.

    To choose only by "Column 1", "Column 2" and so on is to say that there is no header.
    """
    readings = sheets(member)
    tables = find_tables(
        readings, lambda cells: {role: 0 for cell in cells if (role := _role(cell))}
    )
    tables = [table for table in tables if _is_header(table)] or _without_known_headings(readings)
    found = []
    for table in tables:
        if chosen and _only_by_number(chosen, _headings(table)):
            table = _headerless(table)
        table.columns = {heading: at for at, heading in enumerate(_headings(table))}
        roles = _guess(table)
        for heading, role in (chosen or {}).items():
            if role and not (_role(role) or role in ROLES):
                raise InputError(
                    _(
                        "“%(role)s” is no role for a column. Choose from %(names)s.",
                        role=role,
                        names=", ".join(filter(None, ROLES)),
                    )
                )
            alike = (
                [heading]
                if heading in roles
                else [h for h in roles if heading_key(h) == heading_key(heading)]
            )
            roles |= dict.fromkeys(alike, _role(role) or role)
        found.append(Mapped(table, roles))
    return found


def _only_by_number(chosen: Iterable[str], headings: list[str]) -> bool:
    keys = set(map(heading_key, chosen))
    are_numbers = all(re.fullmatch(r"column\d+", key) for key in keys)
    return are_numbers and not keys <= set(map(heading_key, headings))


def _headerless(table: Table) -> Table:
    """The same table, with what was taken for its header as its first row."""
    width = max(len(cells) for _, cells in table.sheet.top)
    return Table(table.sheet, table.line - 1, [""] * width, {})


def _role(heading: str) -> str:
    key = heading_key(heading)
    kind = "" if key in ORDINARY_HEADINGS else relation_kind(key)
    return ROLE_OF_HEADING.get(key, kind if kind in SYNSET_RELATIONS else "")


def _is_header(table: Table) -> bool:
    """Far down a table, one cell such as "word" is only data."""
    first_full = next(
        line
        for line, cells in table.sheet.top
        if sum(map(bool, cells)) >= sum(map(bool, table.header))
    )
    is_data = any(SYNSET_ID.fullmatch(cell) for cell in table.header)
    is_data = is_data or (len(table.columns) < 2 and _is_like_the_rest(table))
    return not is_data and (len(table.columns) > 1 or table.line == first_full)


def _is_like_the_rest(table: Table) -> bool:
    """Whether the would-be header has a part of speech, or the word that a row below links to."""
    below = [cells for line, cells in table.sheet.top if line > table.line]
    for at, cell in enumerate(table.header):
        column = [row[at] for row in below if at < len(row) and row[at]]
        if column and all(map(pos_named, [cell, *column])):
            return True
        elsewhere = [other for row in below for place, other in enumerate(row) if place != at]
        if cell and not _role(cell) and cell in elsewhere:
            return True
    return False


def _without_known_headings(readings: list[Sheet]) -> list[Table]:
    """The first full row is the header, unless it looks like data."""
    readings = [sheet for sheet in readings if sheet.top]
    if readings and readings[0].separator:
        readings = [max(readings, key=Sheet.regularity)]
    tables = []
    for sheet in readings:
        usual = Counter(sum(map(bool, cells)) for _, cells in sheet.top).most_common(1)[0][0]
        for line, cells in sheet.top:
            table = Table(sheet, line, cells, {})
            if _has_id(cells) or _is_like_the_rest(table):
                tables.append(_headerless(table))
                break
            if sum(map(bool, cells)) >= usual:
                tables.append(table)
                break
    return tables


def _has_id(cells: list[str]) -> bool:
    return any(
        SYNSET_ID.fullmatch(cell) or ILI.fullmatch(cell) or cell.isdecimal() for cell in cells
    )


def _headings(table: Table) -> list[str]:
    """One for each column, all different. A column without one goes by its number."""
    width = max(
        (at + 1 for _, cells in table.sheet.top for at, cell in enumerate(cells) if cell), default=0
    )
    if width > limits.TABLE_COLUMNS:
        raise InputError(
            _(
                "%(sheet)s has more than %(most)s columns. Remove those not needed.",
                sheet=table.sheet.name,
                most=f"{limits.TABLE_COLUMNS:,}",
            )
        )
    headings: dict[str, None] = {}
    for at, cell in enumerate([*table.header, *[""] * width][:width], 1):
        heading = " ".join(cell.split()) or f"Column {at}"
        headings[f"{heading} ({at})" if heading in headings else heading] = None
    return list(headings)


def _guess(table: Table) -> dict[str, str]:
    header = dict(zip(table.columns, [*table.header, *[""] * len(table.columns)], strict=False))
    # A number at the end, as in "synonym 2", is no part of the heading.
    roles = {heading: _role(re.sub(r"(?<!\d)\d$", "", cell)) for heading, cell in header.items()}
    below = [cells for line, cells in table.sheet.top if line > table.line]
    is_headed = any(table.header)
    for heading, at in table.columns.items():
        cells = [row[at] for row in below if at < len(row) and row[at]]
        if heading_key(heading) == "synset":  # people head either the id or the words so
            is_id = "id" not in roles.values() and ("lemmas" in roles.values() or _has_id(cells))
            roles[heading] = "id" if is_id else "lemmas"
        elif cells and not is_headed:
            roles[heading] = _role_of_cells(cells, set(roles.values()))
    return roles


def _role_of_cells(cells: list[str], taken: set[str]) -> str:
    if all(SYNSET_ID.fullmatch(cell) for cell in cells):
        role = "id"
    elif all(ILI.fullmatch(cell) for cell in cells):
        role = "ili"
    elif all(map(pos_named, cells)):
        role = "pos"
    else:
        role = "lemmas" if taken & {"id", "ili"} else ""
    return "" if role in taken else role
