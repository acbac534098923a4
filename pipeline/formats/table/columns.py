"""Which column holds what: told by the user, or guessed from the headings or, without any, from the cells."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.member import ZIP, Member
from pipeline.files.sheets import OLD_EXCEL, SEPARATORS, Sheet, sheets
from pipeline.files.tables import Table, find_tables, heading_key
from pipeline.formats.common.names import pos_named, relation_kind
from pipeline.wordnet.relations import SYNSET_RELATIONS

ROLES = {
    "": "Not read",
    "id": "Synset id",
    "lemmas": "Word or words",
    "pos": "Part of speech",
    "definition": "Definition",
    "examples": "Examples",
    "hypernym": "Hypernyms, by id or word",
    "instance_hypernym": "Instance of",
    "hyponym": "Hyponyms",
    "antonym": "Antonyms",
    "holo_part": "Part of",
    "mero_part": "Has parts",
    "holonym": "Holonyms of any kind",
    "meronym": "Meronyms of any kind",
    "relations": "Other relations, as kind:id",
    "ili": "Interlingual id",
    "offset": "Princeton offset",
    "language": "Language",
}
_HEADINGS = {
    "id": "id synsetid conceptid sid synsetno",
    "lemmas": "lemma lemmas word words synonym synonyms members literal literals headword term terms writtenform",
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


def preview(member: Member) -> tuple[list[str], list[list[str]], dict[str, str]]:
    """The headings, the first rows and the guessed role of each heading."""
    found = mapped_tables(member, None)
    if not found:
        raise InputError(f"{member.name} is empty.")
    roles = {heading: role for mapped in reversed(found) for heading, role in mapped.roles.items()}
    headings = list(dict.fromkeys(heading for mapped in found for heading in mapped.roles))
    rows = [
        [row[heading] for heading in headings]
        for row in islice(found[0].table.rows(), PREVIEW_ROWS)
    ]
    return headings, rows, roles


def mapped_tables(member: Member, chosen: Mapping[str, str] | None) -> list[Mapped]:
    """What the user has chosen for a heading overrules the guess."""
    readings = sheets(member)
    tables = find_tables(
        readings, lambda cells: {role: 0 for cell in cells if (role := _role(cell))}
    )
    tables = [table for table in tables if _is_header(table)] or _without_known_headings(readings)
    found = []
    for table in tables:
        table.columns = {heading: at for at, heading in enumerate(_headings(table))}
        roles = _guess(table)
        for heading, role in (chosen or {}).items():
            if role and not (_role(role) or role in ROLES):
                raise InputError(
                    f"“{role}” is no role for a column. Choose from {', '.join(filter(None, ROLES))}."
                )
            alike = (
                [heading]
                if heading in roles
                else [h for h in roles if heading_key(h) == heading_key(heading)]
            )
            roles |= dict.fromkeys(alike, _role(role) or role)
        found.append(Mapped(table, roles))
    return found


def _role(heading: str) -> str:
    key = heading_key(heading)
    kind = (
        relation_kind(key) if key not in ("domain", "other", "location", "result") else ""
    )  # too common as headings
    return ROLE_OF_HEADING.get(key, kind if kind in SYNSET_RELATIONS else "")


def _is_header(table: Table) -> bool:
    """Far down a table, one cell such as "word" is only data."""
    first_full = next(
        line
        for line, cells in table.sheet.top
        if sum(map(bool, cells)) >= sum(map(bool, table.header))
    )
    is_data = any(SYNSET_ID.fullmatch(cell) for cell in table.header)
    return not is_data and (len(table.columns) > 1 or table.line == first_full)


def _without_known_headings(readings: list[Sheet]) -> list[Table]:
    """The first full row is the header, unless it holds an id."""
    readings = [sheet for sheet in readings if sheet.top]
    if readings and readings[0].separator:
        readings = [max(readings, key=Sheet.regularity)]
    tables = []
    for sheet in readings:
        usual = Counter(sum(map(bool, cells)) for _, cells in sheet.top).most_common(1)[0][0]
        line, cells = next(
            row for row in sheet.top if sum(map(bool, row[1])) >= usual or _has_id(row[1])
        )
        if _has_id(cells):
            line, cells = line - 1, [""] * max(len(cells) for _, cells in sheet.top)
        tables.append(Table(sheet, line, cells, {}))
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
            f"{table.sheet.name} has more than {limits.TABLE_COLUMNS:,} columns. Remove those not needed."
        )
    headings: dict[str, None] = {}
    for at, cell in enumerate([*table.header, *[""] * width][:width], 1):
        heading = " ".join(cell.split()) or f"Column {at}"
        headings[f"{heading} ({at})" if heading in headings else heading] = None
    return list(headings)


def _guess(table: Table) -> dict[str, str]:
    header = dict(zip(table.columns, [*table.header, *[""] * len(table.columns)], strict=False))
    roles = {
        heading: _role(re.sub(r"(?<!\d)\d$", "", cell)) for heading, cell in header.items()
    }  # as in "synonym 2"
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
