"""Changed entries as a text to read, and as a table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pipeline.messages import gettext as _
from pipeline.releasing.entries import ChangedEntry, Fate

# Scripts read the first five, by name or by place.
COLUMNS = [
    *("change", "of", "detail", "id", "fits an extension"),
    *("entry", "gloss", "example", "author", "evidence"),
]
MARKUP = re.compile(r"[\\`*_\[\]<>&~|#@$]")


def table_rows(entries: Sequence[ChangedEntry]) -> Iterator[list[str]]:
    """A row for each difference, those of one entry together."""
    for entry in entries:
        told = [entry.headline, entry.gloss, " | ".join(entry.examples)]
        told += [", ".join(entry.authors), "; ".join(entry.evidence)]
        for one in entry.differences:
            fits = "yes" if one.is_addition else "no"
            yield [one.change, one.subject, one.detail, one.id, fits, *told]


def tally(entries: Sequence[ChangedEntry]) -> str:
    counts = Counter(entry.fate for entry in entries)
    parts = [f"{counts[fate]:,} {fate.label}" for fate in Fate if counts[fate]]
    if not parts:
        return _("No entry has changed.")
    return _("Entries: %(counts)s.", counts=", ".join(parts))


def as_text(
    title: str, paragraphs: Sequence[str], entries: Sequence[ChangedEntry], markdown: bool = True
) -> str:
    def plain(text: str) -> str:
        line = " ".join(text.split())
        return MARKUP.sub(r"\\\g<0>", line) if markdown else line

    heading, strong = ("#", "**") if markdown else ("=", "")
    blocks = [f"{heading} {plain(title)}", *map(plain, paragraphs)]
    fate = None
    for entry in entries:
        if entry.fate != fate:
            fate = entry.fate
            blocks.append(f"{heading * 2} {fate.label.capitalize()}")
        lines = [f"- {strong}{plain(entry.words)}{strong}, {plain(entry.pos)}: {plain(entry.news)}"]
        lines += [f"  - {_(label)}: {plain(text)}" for label, text in entry.facts]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"
