"""A wordnet kept in a spreadsheet: a row for each synset, or for each of its words."""

from functools import partial

from pipeline.formats.base import Format
from pipeline.formats.features import FEATURES
from pipeline.formats.table.columns import ROLES, preview, recognises
from pipeline.formats.table.reader import read
from pipeline.formats.table.writer import HELD, write
from pipeline.messages import gettext_noop

__all__ = ["FORMATS", "ROLES", "preview"]

WRITTEN = {
    "xlsx": gettext_noop("XLSX spreadsheet"),
    "csv": gettext_noop("CSV spreadsheet"),
    "tsv": gettext_noop("TSV spreadsheet"),
}
FORMATS = [
    Format(
        "table",
        gettext_noop("a spreadsheet (CSV, TSV or XLSX)"),
        recognises=recognises,
        read=read,
        last_resort=True,
    ),
    *(
        Format(
            name,
            label,
            (f".{name}",),
            write=partial(write, suffix=f".{name}"),
            cannot_hold=tuple(feature for feature in FEATURES if feature not in HELD),
        )
        for name, label in WRITTEN.items()
    ),
]
