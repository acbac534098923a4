"""WN-LMF's JSON form. It is JSON-LD, but is read as plain JSON, so its context is never fetched."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from pipeline.errors import InputError
from pipeline.files.decoding import read_text
from pipeline.files.member import Member
from pipeline.formats.base import Format, Reading, Report
from pipeline.formats.common.lexicons import whole_lexicons
from pipeline.formats.lmf_json.from_objects import ObjectReader
from pipeline.formats.lmf_json.schema import CONTEXT, fit_to_schema
from pipeline.formats.lmf_json.to_objects import lexicon_object
from pipeline.messages import gettext as _
from pipeline.wordnet.records import Record

TELLING_KEY = re.compile(r'"(@graph|writtenForm|synsetRef|lime:Lexicon)"|wn-json-context')


def recognises(member: Member) -> bool:
    head = member.start
    return (
        head.lstrip().startswith(("{", "["))
        and bool(TELLING_KEY.search(head))
        and '"$schema"' not in head
    )


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    for member in files:
        reading.progress(_("Reading %(file)s", file=member.name))
        try:
            document = json.loads(read_text(member), parse_int=str, parse_float=str, strict=False)
        except json.JSONDecodeError as error:
            raise InputError(
                _(
                    "%(file)s, line %(line)s: this is not valid JSON: %(cause)s (column "
                    "%(column)s). Correct it and import again.",
                    file=member.name,
                    line=error.lineno,
                    cause=error.msg,
                    column=error.colno,
                )
            ) from error
        except RecursionError as error:
            raise InputError(
                _("%(file)s is nested far too deeply to be a wordnet.", file=member.name)
            ) from error
        lexicons = document.get("@graph", document) if isinstance(document, dict) else document
        yield from ObjectReader(member.name, reading).records(lexicons)


def write(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    """One entry or synset on each line, so that versions can be compared with diff."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    file.write(f'{{"@context": "{CONTEXT}", "@graph": [\n'.encode())
    for at, whole in enumerate(whole_lexicons(records, report)):
        lexicon = lexicon_object(whole, report)
        parts = {key: lexicon.pop(key) for key in ("entry", "synset") if key in lexicon}
        fit_to_schema("lexicon", lexicon, whole.lexicon.id, report)
        if at:
            file.write(b",\n")
        file.write(encode(lexicon)[:-1].encode())
        for key, objects in parts.items():
            file.write(f',\n"{key}": ['.encode())
            for count, part in enumerate(objects):
                fit_to_schema(key, part, part["@id"], report)
                file.write(b",\n" if count else b"\n")
                file.write(encode(part).encode())
            file.write(b"\n]")
        file.write(b"}")
    file.write(b"\n]}\n")


FORMATS = [
    Format(
        "json",
        "WN-LMF JSON",
        (".json", ".jsonld"),
        recognises,
        read,
        write,
        ("extensions",),
        exact=True,
    )
]
