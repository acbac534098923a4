"""A wordnet without who made each part of it, and from what.

A file from elsewhere may put a name in any attribute, so what stays is listed, not what goes.
"""

import re
from collections.abc import Sequence

from pipeline.formats.lmf.schema import ATTRIBUTES, NEVER, details_of, first_version
from pipeline.messages import gettext as _
from pipeline.wordnet.records import Record
from pipeline.wordnet.report import Report

# Of the metadata that any element may have. The writer would move an unknown attribute to `note`.
METADATA = set(ATTRIBUTES["Relation"])
DATE = re.compile(r"\d{4}-\d\d-\d\d")
KEPT = {"dc:identifier", "dc:type", "dc:subject", "dc:rights", "confidenceScore"}
KEPT_OF_A_LEXICON = METADATA - {"dc:contributor", "dc:creator", "dc:source", "note", "status"}


def anonymise(records: Sequence[Record], report: Report) -> None:
    """In place. The report names what was taken out, so it is not for strangers."""
    seen = set()
    for element, attributes in details_of(records):
        kept = KEPT_OF_A_LEXICON if element.startswith("Lexicon") else KEPT
        for name, value in list(attributes.items()):
            is_known = first_version(element, name, value) != NEVER
            if is_known and (name in kept or name not in METADATA):
                continue
            if name == "dc:date" and DATE.fullmatch(value):
                continue
            del attributes[name]
            example = "" if (name, value) in seen else value[:60]
            seen.add((name, value))
            kind = _("Left out, as it may name a person or a source: %(name)s", name=name)
            report.add(kind, example)
