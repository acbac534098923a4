"""OntoLex Turtle, as the WN-LMF specification maps its JSON form to RDF."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from pipeline.formats.base import Report
from pipeline.formats.common.lexicons import whole_lexicons
from pipeline.formats.lmf.schema import DUBLIN_CORE
from pipeline.formats.lmf_json.terms import Object
from pipeline.formats.lmf_json.to_objects import lexicon_object
from pipeline.formats.rdf.writing import Terms
from pipeline.wordnet.records import Record

NAMESPACES = {
    name: f"http://www.w3.org/ns/lemon/{name}#"
    for name in ("ontolex", "lime", "synsem", "vartrans")
}
NAMESPACES["skos"] = "http://www.w3.org/2004/02/skos/core#"
# A key that is not here is a property of the same name in the wn namespace.
PROPERTIES = {name: f"dc:{name}" for name in (*DUBLIN_CORE, "language")} | {
    "label": "rdfs:label",
    "email": "schema:email",
    "license": "cc:license",
    "version": "owl:versionInfo",
    "citation": "schema:citation",
    "url": "schema:url",
    "logo": "schema:logo",
    "lemma": "ontolex:canonicalForm",
    "form": "ontolex:otherForm",
    "writtenForm": "ontolex:writtenRep",
    "synBehavior": "synsem:synBehavior",
    "sense": "ontolex:sense",
    "synsetRef": "ontolex:isLexicalizedSenseOf",
    "subcat": "wn:senseSubcat",
    "members": "wn:memberList",
    "value": "rdf:value",
    "gloss": "rdf:value",
}
CLASSES = {
    "lexicon": "lime:Lexicon",
    "entry": "ontolex:LexicalEntry",
    "sense": "ontolex:LexicalSense",
}
CLASSES["synset"] = "ontolex:LexicalConcept"
REFERENCES = ("synsetRef", "sourceSense", "subcat", "senses")


def write(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    wholes = whole_lexicons(records, report)
    terms = Terms(wholes[0].lexicon, NAMESPACES)
    lexicons = (lexicon_object(whole, report) for whole in wholes)
    terms.write(
        (triple for made in lexicons for triple in _Lexicon(made, terms).triples()),
        file,
        "TURTLE",
        "",
    )


class _Lexicon:
    def __init__(self, made: Object, terms: Terms) -> None:
        self.made, self.terms = made, terms
        self.node = terms.own(made["@id"])
        self.language = made["language"]

    def triples(self) -> Iterator[Any]:
        terms = self.terms
        entries = self.made.pop("entry", ())
        synsets = self.made.pop("synset", ())
        yield from self._describe("lexicon", self.node, self.made)
        for entry in entries:
            node = terms.own(entry["@id"])
            yield terms.triple(self.node, terms["lime:entry"], node)
            yield from self._describe("entry", node, entry)
        for synset in synsets:
            node = terms.own(synset["@id"])
            yield terms.triple(node, terms["skos:inScheme"], self.node)
            yield from self._describe("synset", node, synset)

    def _describe(self, kind: str, node: Any, made: Object) -> Iterator[Any]:
        """A node's own triples first, so that Turtle groups them, and then its parts'."""
        terms = self.terms
        later: list[Iterator[Any]] = []
        if kind in CLASSES:
            yield terms.triple(node, terms["rdf:type"], terms[CLASSES[kind]])
        for relation in made.pop("relations", ()):
            yield terms.triple(
                node, terms[f"wn:{relation['relType']}"], terms.own(relation["target"])
            )
            later.append(self._relation(node, relation))
        if members := made.pop("members", ()):
            cells = [terms.blank() for _ in members]
            yield terms.triple(node, terms[PROPERTIES["members"]], cells[0])
            later.append(self._list(cells, members))
        for key, value in made.items():
            for item in (
                () if key.startswith("@") else value if isinstance(value, list) else [value]
            ):
                if isinstance(item, dict):
                    part = terms.own(item["@id"]) if "@id" in item else terms.blank()
                    later.append(self._describe(key, part, item))
                else:
                    part = self._value(kind, key, item, made)
                yield terms.triple(node, terms[PROPERTIES.get(key) or f"wn:{key}"], part)
        # The specification's text asks for this, where its JSON context has the other.
        if kind == "sense":
            yield terms.triple(node, terms["ontolex:reference"], terms.own(made["synsetRef"]))
        for triples in later:
            yield from triples

    def _value(self, kind: str, key: str, value: str, made: Object) -> Any:
        if key in REFERENCES:
            return self.terms.own(value)
        if key in ("partOfSpeech", "ili"):
            return self.terms[value if key == "ili" else f"wn:{value}"]
        if key in ("license", "url"):
            return self.terms.address_or_text(value)
        in_language = key == "writtenForm" or (
            key in ("gloss", "value") and kind in ("definition", "example")
        )
        return self.terms.text(
            value, (made.get("language") or self.language) if in_language else ""
        )

    def _relation(self, source: Any, relation: Object) -> Iterator[Any]:
        """The plain triple for queries, and the specification's node for metadata."""
        terms, node = self.terms, self.terms.blank()
        yield terms.triple(node, terms["vartrans:source"], source)
        yield terms.triple(node, terms["vartrans:category"], terms[f"wn:{relation.pop('relType')}"])
        yield terms.triple(node, terms["vartrans:target"], terms.own(relation.pop("target")))
        yield from self._describe("relations", node, relation)

    def _list(self, cells: list[Any], ids: list[str]) -> Iterator[Any]:
        terms = self.terms
        for cell, id, rest in zip(cells, ids, [*cells[1:], terms["rdf:nil"]], strict=True):
            yield terms.triple(cell, terms["rdf:first"], terms.own(id))
            yield terms.triple(cell, terms["rdf:rest"], rest)
