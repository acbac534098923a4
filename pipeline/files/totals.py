"""The row of totals that people keep under a sheet."""

import re
from collections.abc import Mapping, Sequence

Cells = Mapping[str, Sequence[str]]  # a row's cells by role, the empty ones left out
NUMBER = re.compile(r"\d[\d\s.,]*%?")
LABEL = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|count)\b\W*(\d.*)?")
TEXT_ROLES = ("lemmas", "pos", "definition", "examples")
ROWS_COMPARED = 1000


def ends_in_totals(rows: Sequence[Mapping[str, str]], roles: Mapping[str, str]) -> bool:
    """For rows of single cells. `roles` has the columns whose role is not their name."""
    cells = [
        {roles.get(column, column): [cell] for column, cell in row.items() if cell}
        for row in rows[-ROWS_COMPARED:]
    ]
    return bool(cells) and is_totals(cells[-1], cells[:-1])


def is_totals(last: Cells, above: Sequence[Cells]) -> bool:
    """Whether the last row is at most a label and numbers, and unlike the rows above it."""
    labels = [
        (role, cell) for role, cells in last.items() for cell in cells if not NUMBER.fullmatch(cell)
    ]
    if len(labels) > 1 or not above:
        return False
    # A numeral may be a word, but then it has an id like the others.
    is_numeral = not labels and "id" in last
    for role in TEXT_ROLES[1:] if is_numeral else TEXT_ROLES:
        if _has_number(last, role) and not any(_has_number(row, role) for row in above):
            return True
    if not labels or not LABEL.fullmatch(labels[0][1]):
        return False
    role, label = labels[0]
    if role != "lemmas" or not label.replace(" ", "").isalpha():
        return True
    # "total" is also a word. As one, it would be written and filled in like the others.
    always_filled = set.intersection(*(set(row) for row in above))
    capitalised = sum(row.get("lemmas", [""])[0][:1].isupper() for row in above) > len(above) / 2
    return label[0].isupper() and (not capitalised or not always_filled <= set(last))


def _has_number(row: Cells, role: str) -> bool:
    return any(map(NUMBER.fullmatch, row.get(role, ())))
