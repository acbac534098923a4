"""One RDF/XML file in the W3C model.

What neither it nor DanNet has a property for uses WN-LMF's own.
"""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from pipeline.formats.base import Report
from pipeline.formats.common.lexicons import Whole, whole_lexicons
from pipeline.formats.common.names import DANNET_RELATIONS, W3C_RELATIONS, written_name
from pipeline.formats.rdf.writing import Terms
from pipeline.messages import gettext as _
from pipeline.wordnet.ids import is_valid_id
from pipeline.wordnet.records import Record, Relation, Sense, Synset

NAMESPACES = {
    "wn20schema": "http://www.w3.org/2006/03/wn/wn20/schema/",
    "dn_schema": "http://www.wordnet.dk/owl/instance/2009/03/schema/",
}
CLASSES = {"n": "Noun", "v": "Verb", "a": "Adjective", "s": "AdjectiveSatellite", "r": "Adverb"}
PROPERTIES = {kind: f"wn20schema:{name}" for kind, name in W3C_RELATIONS.items()}
PROPERTIES |= {kind: f"dn_schema:{name}" for kind, name in DANNET_RELATIONS.items()}
HELD = {
    "ids",
    "ili",
    "definitions",
    "further_definitions",
    "synset_examples",
    "sense_examples",
    "hierarchy",
}
HELD |= {"synset_relations", "sense_relations"}

Description = Iterator[tuple[str, Any]]  # properties and their values


def write(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    wholes = whole_lexicons(records, report)
    terms = Terms(wholes[0].lexicon, NAMESPACES)
    triples = (
        terms.triple(terms.own(id), terms[name], value)
        for id, description in _descriptions(wholes, terms, report)
        for name, value in description
    )
    terms.write(triples, file, "RDF_XML", "wordnet")


def _descriptions(
    wholes: list[Whole], terms: Terms, report: Report
) -> Iterator[tuple[str, Description]]:
    yield wholes[0].lexicon.id, _ontology(wholes[0], terms)
    members: dict[str, dict[str, str]] = {}  # synset -> sense -> entry
    for whole in wholes:
        for entry in whole.entries:
            form = terms.text(entry.lemma, whole.lexicon.language)
            yield (
                entry.id,
                iter([("rdf:type", terms["wn20schema:Word"]), ("wn20schema:lexicalForm", form)]),
            )
            for sense in entry.senses:
                members.setdefault(sense.synset, {})[sense.id] = entry.id
                yield sense.id, _sense(sense, entry.id, entry.pos, terms, whole.lexicon.language)
    for whole in wholes:
        for synset in whole.synsets:
            if synset.pos and synset.pos not in CLASSES:
                report.add(
                    _("W3C / DanNet RDF cannot hold parts of speech other than n, v, a, s and r"),
                    synset.id,
                )
            yield (
                synset.id,
                _synset(synset, members.pop(synset.id, {}), terms, whole.lexicon.language),
            )


def _ontology(whole: Whole, terms: Terms) -> Description:
    lexicon = whole.lexicon
    yield "rdf:type", terms["owl:Ontology"]
    stated = {
        "dc:identifier": lexicon.id,
        "rdfs:label": lexicon.label,
        "dc:language": lexicon.language,
    }
    stated |= {
        "owl:versionInfo": lexicon.version,
        "schema:email": lexicon.email,
        "cc:license": lexicon.license,
    }
    yield from ((name, terms.text(value)) for name, value in stated.items() if value)


def _sense(sense: Sense, entry: str, pos: str, terms: Terms, language: str) -> Description:
    yield "rdf:type", terms[f"wn20schema:{CLASSES.get(pos, '')}WordSense"]
    yield "wn20schema:word", terms.own(entry)
    yield from _parts(sense, terms, language)


def _synset(synset: Synset, senses: dict[str, str], terms: Terms, language: str) -> Description:
    yield "rdf:type", terms[f"wn20schema:{CLASSES.get(synset.pos, '')}Synset"]
    if synset.ili:
        yield "wn:ili", terms[f"ili:{synset.ili}"]
    if "dc:identifier" in synset.extra:  # a pivot is matched by it
        yield "dc:identifier", terms.text(synset.extra["dc:identifier"])
    places = {member: at for at, member in enumerate(synset.members)}
    for sense in sorted(
        senses, key=lambda sense: places.get(sense, places.get(senses[sense], len(places)))
    ):
        yield "wn20schema:containsWordSense", terms.own(sense)
    for passage in synset.definitions:
        yield "wn20schema:gloss", terms.text(passage["text"], passage.get("language", language))
    yield from _parts(synset, terms, language)


def _parts(owner: Sense | Synset, terms: Terms, language: str) -> Description:
    for passage in owner.examples:
        yield "wn:example", terms.text(passage["text"], passage.get("language", language))
    for relation in owner.relations:
        yield _property(relation), terms.own(relation.target)


def _property(relation: Relation) -> str:
    name = written_name(relation)
    if not (name.isascii() and is_valid_id(name)):
        return "wn:other"
    return (
        PROPERTIES.get(relation.kind) or f"{'wn' if name == relation.kind else 'dn_schema'}:{name}"
    )
