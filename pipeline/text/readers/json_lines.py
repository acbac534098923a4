"""JSON Lines, or one JSON array, of records with a text field."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import open_text
from pipeline.messages import gettext as _
from pipeline.text.readers.choosing import text_column
from pipeline.text.readers.source import Source

NAME = "JSON"
START = re.compile(r'\s*+(?:(?://|#|```).*\s*+)*+(\[\s*)?\{\s*"[^"\n]*"\s*:')


def recognises(source: Source) -> bool:
    return bool(START.match(source.start))


def read(source: Source) -> Iterator[str]:
    source.refuse_a_dictionary()
    records = map(_texts, _records(source))
    first = list(islice(records, 50))
    samples = defaultdict(list)
    for record in first:
        for field, text in record.items():
            samples[field].append(text)
    field = source.taken = text_column(source, samples)
    for record in chain(first, records):
        yield from record.get(field, "").split("\n")


def _records(source: Source) -> Iterator[Any]:
    name = source.member.name
    if source.top[0].lstrip().startswith("[") or source.top[0].strip() == "{":
        with open_text(source.member) as stream:
            document = stream.read(limits.DOCUMENT_CHARACTERS + 1)
        if len(document) > limits.DOCUMENT_CHARACTERS:
            raise InputError(
                _("%(name)s is too large for one JSON document. Save it as JSON Lines.", name=name)
            )
        lines = [(1, document)]
    else:
        lines = enumerate(source.lines(), 1)  # type: ignore[assignment]
    for number, line in lines:
        if line.strip() and not line.startswith(("//", "#", "```")):
            try:
                value = json.loads(line.lstrip("\ufeff"), strict=False)
            except (ValueError, RecursionError) as error:
                number += getattr(error, "doc", "")[: getattr(error, "pos", 0)].rstrip().count("\n")
                raise InputError(
                    _(
                        "%(name)s, line %(line)s is not valid JSON. Mend the line or remove it.",
                        name=name,
                        line=number,
                    )
                ) from error
            yield from value if isinstance(value, list) else [value]


def _texts(record: Any, prefix: str = "") -> dict[str, str]:
    """A record's strings and lists of strings, and those one level down as "translation.om"."""
    texts = {}
    for field, value in record.items() if isinstance(record, dict) else ():
        if isinstance(value, str):
            texts[prefix + field] = value
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            texts[prefix + field] = ("\n" if any(" " in item for item in value) else " ").join(
                value
            )
        elif not prefix:
            texts |= _texts(value, f"{field}.")
    return texts
