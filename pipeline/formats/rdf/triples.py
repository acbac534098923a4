"""The statements of RDF/XML, Turtle and N-Triples files.

Imports and links to other documents are never followed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import Any
from urllib.parse import unquote

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import clean, read_text
from pipeline.files.member import Member
from pipeline.formats.base import Reading
from pipeline.formats.common.mended_xml import elements
from pipeline.messages import gettext as _

RDF_XML = re.compile(r"<(!DOCTYPE\s+)?(\w+:)?RDF[\s>]")
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
XML = "{http://www.w3.org/XML/1998/namespace}"
ABOUT, ID, NODE_ID, RESOURCE = (RDF + name for name in ("about", "ID", "nodeID", "resource"))
BASE = "file:///"  # the files of one wordnet share their relative addresses


class Text(str):
    """A literal. Any other value is a node."""

    __slots__ = ()


def local_name(node: str) -> str:
    """The last part of an address."""
    node = node.rstrip("/#")
    name = node[max(node.rfind("#"), node.rfind("/"), node.rfind(":")) + 1 :]
    return clean(unquote(name))


@lru_cache(1024)
def term(address: str) -> str:
    """Dialects agree on a property's name but not on its namespace.

    Only Dublin Core's names would clash.
    """
    dublin_core = "purl.org/dc/" in address or "/schemas/dc/" in address
    name = local_name(address.replace("}", "/"))
    return f"dc:{name}" if dublin_core else name


class Triples(defaultdict[str, dict[str, list[str]]]):
    """Property -> subject -> values, each in the order of the files."""

    def __init__(self, files: Sequence[Member], reading: Reading) -> None:
        super().__init__(dict)
        self.reading = reading
        self.files = [member.name for member in files]
        self.source = files[0].name
        if len(files) > 1:
            self.source = _("%(file)s and %(count)s more", file=files[0].name, count=len(files) - 1)
        self.languages: Counter[str] = Counter()  # of words
        self.nodes: dict[str, str] = {}  # one copy of each address
        self.blanks = count()
        for member in files:
            (self._read_xml if RDF_XML.search(member.start) else self._read_turtle)(member)

    def all(self, subject: str, *properties: str) -> list[str]:
        return [value for name in properties for value in self[name].get(subject, ())]

    def one(self, subject: str, *properties: str) -> str:
        for name in properties:
            if values := self[name].get(subject):
                return values[0]
        return ""

    def both_ways(self, name: str, inverse: str) -> dict[str, list[str]]:
        """Each subject's values, whichever end states them."""
        found = {node: list(values) for node, values in self[name].items()}
        for node, values in self[inverse].items():
            for value in values:
                found.setdefault(value, []).append(node)
        return (
            {node: list(dict.fromkeys(values)) for node, values in found.items()}
            if self[inverse]
            else found
        )

    def types(self, subject: str) -> list[str]:
        return [term(type) for type in self["type"].get(subject, ())]

    def of_type(self, *names: str) -> list[str]:
        return [
            subject
            for subject, types in self["type"].items()
            if any(term(type) in names for type in types)
        ]

    def language(self) -> str:
        return max(self.languages, key=self.languages.__getitem__, default="")

    def _add(self, subject: str, address: str, value: str, language: str | None = None) -> None:
        name = term(address)
        if type(value) is str:
            value = self.nodes.setdefault(value, value)
        elif language and name in ("lexicalForm", "senseLabel", "writtenRep", "lemma"):
            self.languages[language] += 1
        self[name].setdefault(self.nodes.setdefault(subject, subject), []).append(value)

    def _read_turtle(self, member: Member) -> None:
        from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

        text = read_text(member)
        if text.count("<<(") > limits.XML_DEPTH:  # nested deeply, they overflow the parser's stack
            raise InputError(
                _(
                    "%(file)s has triple terms, written <<( … )>>, which no wordnet model uses.",
                    file=member.name,
                )
            )
        blank = f"_:{next(self.blanks)}-"
        try:
            for done, quad in enumerate(parse(text, RdfFormat.TURTLE, base_iri=BASE, lenient=True)):
                subject, value = quad.subject, quad.object
                node = subject.value if type(subject) is NamedNode else blank + str(subject)
                if type(value) is NamedNode:
                    self._add(node, quad.predicate.value, value.value)
                elif type(value) is Literal:
                    self._add(node, quad.predicate.value, Text(value.value), value.language)
                elif type(value) is BlankNode:
                    self._add(node, quad.predicate.value, blank + str(value))
                if not done % 10_000:
                    self.reading.progress(_("Reading %(file)s", file=member.name), done)
        except SyntaxError as error:
            cause = clean(error.msg[:300])
            raise InputError(
                _(
                    "%(file)s is not valid Turtle. %(cause)s. Correct it and import again.",
                    file=member.name,
                    cause=cause,
                )
            ) from error

    def _read_xml(self, member: Member) -> None:
        for element in elements(member, self.reading):
            root = element.getparent()
            if root is not None and root.tag == RDF + "RDF":
                self._node(
                    element, root.get(XML + "base", BASE), root.get(XML + "lang"), member.name
                )
                element.clear(keep_tail=True)
                if (previous := element.getprevious()) is not None:
                    self._check_gap(previous.tail, element, member.name)
                    root.remove(previous)
            elif element.tag.endswith("RDF") and not element.tag.startswith(RDF):
                raise InputError(
                    _(
                        "%(file)s: <RDF> must be in the namespace %(namespace)s. "
                        "Correct its xmlns:rdf.",
                        file=member.name,
                        namespace=RDF[1:-1],
                    )
                )

    def _node(self, element: Any, base: str, language: str | None, file: str) -> str:
        """Add what an element says of its subject, and give the subject."""
        attributes = dict(element.attrib)
        base = attributes.pop(XML + "base", base)
        language = attributes.pop(XML + "lang", language)
        subject = self._subject(attributes, ABOUT, base, file) or f"_:{next(self.blanks)}"
        if not attributes.pop(RDF + "parseType", None) and element.tag != RDF + "Description":
            self._add(subject, "type", element.tag.replace("}", "/").lstrip("{"))
        for name, value in attributes.items():
            if name.startswith("{") and not name.startswith(XML):
                self._add(subject, name, value if name == RDF + "type" else Text(value), language)
        self._check_gap(element.text, element, file)
        for child in element:
            self._check_gap(child.tail, child, file)
            if child.get(ABOUT):  # the one before it was never closed
                self._node(child, base, language, file)
            else:
                self._property(subject, child, base, child.get(XML + "lang", language), file)
        return subject

    def _property(
        self, subject: str, element: Any, base: str, language: str | None, file: str
    ) -> None:
        attributes = dict(element.attrib)
        attributes.pop(ID, None)  # here it would name the statement
        parse_type = attributes.get(RDF + "parseType")
        if parse_type == "Resource":
            values = [self._node(element, base, language, file)]
        elif attributes and (target := self._subject(attributes, RESOURCE, base, file)):
            values = [target]
        elif len(element) and parse_type != "Literal" and not (element.text or "").strip():
            values = [self._node(child, base, language, file) for child in element]
        else:
            values = [Text("".join(element.itertext()) if len(element) else element.text or "")]
        for value in values:
            self._add(subject, element.tag, value, language)

    def _subject(self, attributes: dict[str, str], key: str, base: str, file: str) -> str:
        if NODE_ID in attributes:
            return f"_:{file}-{attributes.pop(NODE_ID)}"
        address = f"#{attributes.pop(ID)}" if ID in attributes else attributes.pop(key, None)
        if address is None:
            return ""
        if ":" in address:
            return address.strip()
        return (
            base if address[:1] in ("", "#") else base[: base.rfind("/") + 1] or base
        ) + address.strip()

    def _check_gap(self, text: str | None, element: Any, file: str) -> None:
        if text and not text.isspace():
            self.reading.report.add(
                _("Stray text between elements, left out"),
                _("%(file)s, line %(line)s", file=file, line=element.sourceline),
            )
