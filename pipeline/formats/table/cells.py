"""Several words or ids in one cell."""

import re

MARKS = ";|\n؛；"
COMMAS = ",،，、"
NEEDS_QUOTES = re.compile(rf'[{MARKS}{COMMAS}"()]')


def _items(marks: str) -> re.Pattern[str]:
    """An item is quoted, or runs to the next mark that is not in brackets."""
    return re.compile(rf' *+"((?:[^"]|"")*+)" *+(?=[{marks}]|$)|((?:\([^()]*+\)|[^{marks}])++)')


BY_MARKS, BY_COMMAS = _items(MARKS), _items(MARKS + COMMAS)


def split_cell(cell: str, at_commas: bool) -> list[str]:
    found = (BY_COMMAS if at_commas else BY_MARKS).findall(cell)
    return [
        item for quoted, plain in found if (item := (quoted.replace('""', '"') or plain).strip())
    ]


def join_cell(items: list[str]) -> str:
    return "; ".join(
        '"' + item.replace('"', '""') + '"' if NEEDS_QUOTES.search(item) else item for item in items
    )
