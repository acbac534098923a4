"""Wordnets as RDF: the W3C model, which DanNet 2 and the Norwegian Wordnet extend, and OntoLex."""

import re
from collections.abc import Iterator, Sequence

from pipeline.files.member import Member
from pipeline.formats.base import Format, Reading
from pipeline.formats.features import FEATURES
from pipeline.formats.rdf import ontolex_reader, ontolex_writer, w3c_reader, w3c_writer
from pipeline.formats.rdf.triples import RDF_XML, Triples
from pipeline.messages import gettext_noop
from pipeline.wordnet.records import Record

TURTLE = re.compile(
    r"(?im)^[ \t]*(@?prefix\s+[\w.-]*:\s*<|@?base\s+<|(<\w+:[^\s<>]*>|_:\S+)\s+<\w+:[^\s<>]*>\s)"
)


def recognises(member: Member) -> bool:
    head = member.start
    return bool(RDF_XML.search(head) or TURTLE.search(head)) and not member.name.lower().endswith(
        ".md"
    )


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    """All the files make one graph, whose vocabulary shows which model it follows."""
    triples = Triples(files, reading)
    reader = ontolex_reader if triples["canonicalForm"] else w3c_reader
    yield from reader.records(triples, reading)


FORMATS = [
    Format("rdf", gettext_noop("RDF (W3C, DanNet or OntoLex)"), recognises=recognises, read=read),
    Format(
        "ontolex",
        "OntoLex Turtle",
        (".ttl",),
        write=ontolex_writer.write,
        cannot_hold=("extensions",),
    ),
    Format(
        "w3c",
        "W3C / DanNet RDF",
        (".rdf", ".owl"),
        write=w3c_writer.write,
        cannot_hold=tuple(feature for feature in FEATURES if feature not in w3c_writer.HELD),
    ),
]
