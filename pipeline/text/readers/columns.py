"""Which of a table's columns, or a record's fields, holds the text."""

from collections.abc import Mapping, Sequence

from pipeline.errors import InputError
from pipeline.files.questions import Question
from pipeline.files.tables import heading_key

USUAL = ("text", "content", "body", "sentence", "article", "tweet")
CLEAR_LEAD = 3  # times as many words as any other column


def text_column(name: str, samples: Mapping[str, Sequence[str]], chosen: str) -> str:
    """The user's choice; else a usual heading; else the column with by far the most words."""
    keys = {heading_key(heading): heading for heading in samples}
    words = {
        heading: sum(len(cell.split()) - 1 for cell in cells if cell)
        for heading, cells in samples.items()
    }
    ranked = sorted(words, key=lambda heading: -words[heading])
    choices = {heading: next(filter(None, samples[heading]), "") for heading in ranked}
    if chosen:
        if heading_key(chosen) not in keys:
            raise Question(f"{name} has no column {chosen}.", "column", choices)
        return chosen if chosen in samples else keys[heading_key(chosen)]
    if usual := [
        keys[key]
        for key in USUAL
        if key in keys and words[keys[key]] * CLEAR_LEAD >= words[ranked[0]]
    ]:
        return usual[0]
    if not any(any(cells) for cells in samples.values()):
        raise InputError(f"{name} holds no text.")
    if ranked[1:] and not words[ranked[0]]:
        raise Question(f"{name} has no column that looks like running text.", "column", choices)
    if ranked[1:] and words[ranked[0]] <= CLEAR_LEAD * words[ranked[1]]:
        raise Question(f"{name} has text in several columns.", "column", choices)
    return ranked[0]
