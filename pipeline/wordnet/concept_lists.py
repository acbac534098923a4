"""Lists of concepts, such as Princeton's core: an ILI, an offset or a pivot's id on each line."""

import re
from pathlib import Path

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.sheets import sheets
from pipeline.files.tables import only_member
from pipeline.messages import gettext as _
from pipeline.targets import Target
from pipeline.wordnet.borrowing import ILI, offset_in
from pipeline.wordnet.linking import Concept

CELL_BREAK = re.compile(r"[\t;,]")


def read_concept_list(path: Path) -> list[Concept]:
    """Each once, in the file's order. A line that has no ILI or offset is taken to hold an id."""
    readings = sheets(only_member(path))
    is_text = readings and readings[0].separator
    concepts: dict[Concept, None] = {}
    for sheet in readings[:1] if is_text else readings:
        for number, cells in sheet.lines():
            if number > limits.TABLE_ROWS:
                raise InputError(
                    _(
                        "%(file)s has more than %(most)s rows.",
                        file=path.name,
                        most=f"{limits.TABLE_ROWS:,}",
                    )
                )
            line = "\t".join(cells).strip()
            if line and not line.startswith("#"):
                concepts[_concept(line)] = None
    if not concepts:
        raise InputError(
            _("%(file)s is empty. Write an ILI or an offset on each line.", file=path.name)
        )
    return list(concepts)


def _concept(line: str) -> Concept:
    ili, offset = ILI.search(line), offset_in(line)
    first = CELL_BREAK.split(line)[0].strip()[: limits.LEMMA_CHARACTERS]
    return Concept(ili[0].lower() if ili else "", offset, Target.typed(first).name)
