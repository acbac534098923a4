"""The file that a wordnet is updated from."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from pipeline import formats
from pipeline.errors import InputError
from pipeline.files.folders import scratch_folder
from pipeline.formats.base import Format, Reading
from pipeline.messages import gettext as _
from pipeline.updating.version import SenseFacts, Version, as_text
from pipeline.wordnet.records import Lexicon, Record
from pipeline.wordnet.report import Report


@dataclass
class Incoming:
    """Its lexicon, keyed by id. If it has none in the project's language, its extensions."""

    lexicon: Lexicon | None = None
    version: Version = field(default_factory=Version)
    extensions: list[Record] = field(default_factory=list)


def read_incoming(stream: Iterable[Record], language: str, report: Report) -> Incoming:
    incoming = Incoming()
    current = None
    for record in stream:
        if isinstance(record, Lexicon):
            current = record
            if record.extends and not incoming.lexicon:
                incoming.extensions.append(record)
            elif not incoming.lexicon and _is_in(record.language, language):
                incoming.lexicon, incoming.version.prefix = record, record.id
            else:
                report.add(_("Further lexicons and extensions, left out"), record.id)
        elif current is incoming.lexicon:
            incoming.version.add(record)
        elif current and current.extends and not incoming.lexicon:
            incoming.extensions.append(record)
    if not incoming.lexicon and not incoming.extensions:
        raise InputError(
            _(
                "The file holds no lexicon in this project's language (%(language)s).",
                language=language,
            )
        )
    return incoming


def _is_in(tag: str, language: str) -> bool:
    one, other = (text.lower().partition("-")[0] or "und" for text in (tag, language))
    return one == other or "und" in (one, other)


def digest_of(paths: Collection[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                with file.open("rb") as content:
                    digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def writer_of(paths: Sequence[Path]) -> Format | None:
    """The format that would have written these files, if the product writes it."""
    format, files = formats.recognise(paths)
    if format.name == "rdf":
        return formats.formats()["ontolex" if files[0].name.endswith(".ttl") else "w3c"]
    if format.name == "table":
        return formats.formats()["tsv"]
    return format if format.write else None


def as_written(stream: Iterable[Record], format: Format, language: str) -> Version:
    """A wordnet as it comes back from a file: with what an export adds, less what it loses."""
    with scratch_folder() as folder:
        path = folder / f"ours{format.suffixes[0]}"
        formats.write(stream, path, format.name)
        stream = formats.read_sound([path], Reading(language))
        return read_incoming(stream, language, Report()).version


def fill_in(theirs: Version, ours: Version, ours_as_written: Version, has_ids: bool) -> None:
    """Where a file says just what our own export would, it means what ours says.

    Otherwise a spreadsheet would remove every pronunciation. All three share their keys.
    """
    for key, thing in ours.things.items():
        written: Any = ours_as_written.things.get(key)
        read: Any = theirs.things.get(key)
        if read and written:
            fields = zip(thing, written, read, strict=True)
            filled = type(read)(*(own if one == other else other for own, one, other in fields))
            theirs.things[key] = filled if has_ids else filled._replace(id=thing.id)
        elif not read and not written:
            theirs.things[key] = thing
    for key, sense in theirs.all_of(SenseFacts).items():
        if sense.synset not in theirs.things:
            del theirs.things[key]
        elif sense.entry not in theirs.things:
            theirs.things[sense.entry] = ours.things[sense.entry]

    for link in ours.links | ours_as_written.links:
        ends = [end for end in (link.source, link.target) if isinstance(end, int)]
        if theirs.links.get(link) != ours_as_written.links.get(link):
            continue
        if link in ours.links and all(end in theirs.things for end in ends):
            theirs.links[link] = ours.links[link]
        else:
            theirs.links.pop(link, None)


def fill_in_unsaid(theirs: Version, ours: Version) -> None:
    """For a format that is only read: what a file says of nothing at all, it has not removed."""
    said: set[str] = set()
    for thing in theirs.things.values():
        said.update(name for name, at in thing._asdict().items() if at not in ("", "[]", ()))
        said.update(orjson.loads(thing.extra))
    for key in theirs.things.keys() & ours.things.keys():
        own, read = ours.things[key], theirs.things[key]
        fields: Any = {name: at for name, at in own._asdict().items() if name not in said}
        extra = {name: at for name, at in orjson.loads(own.extra).items() if name not in said}
        theirs.things[key] = read._replace(
            **fields, extra=as_text(extra | orjson.loads(read.extra))
        )
    kinds = {link.kind for link in theirs.links}
    for link, attributes in ours.links.items():
        if link.kind not in kinds and {link.source, link.target} <= theirs.things.keys():
            theirs.links[link] = attributes
