"""What the two RDF writers share."""

import re
from collections.abc import Iterable
from typing import Any, BinaryIO
from urllib.parse import quote

from pipeline.files.decoding import clean
from pipeline.wordnet.records import Lexicon

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "dc": "http://purl.org/dc/terms/",
    "cc": "http://creativecommons.org/ns#",
    "schema": "http://schema.org/",
    "ili": "http://ili.globalwordnet.org/ili/",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
}
UNSAFE = re.compile(r"[^\w.~-]", re.ASCII)  # looking for these is several times as quick as quoting
WEB_ADDRESS = re.compile(r"https?://[A-Za-z\d.-]+(/[\w./~-]*)?", re.ASCII)


class Terms:
    """Makes the terms of triples.

    The wordnet's own things are named under its address, or else under a URN.
    """

    def __init__(self, lexicon: Lexicon, namespaces: dict[str, str]) -> None:
        import pyoxigraph

        self.library = pyoxigraph
        self.triple, self.blank = pyoxigraph.Triple, pyoxigraph.BlankNode
        url = lexicon.extra.get("url", "")
        self.base = (
            url if WEB_ADDRESS.fullmatch(url) else f"urn:wordnet:{quote(lexicon.id)}"
        ) + "#"
        self.namespaces = NAMESPACES | namespaces
        self.named: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        """The term for a name such as "rdf:type"."""
        if name not in self.named:
            prefix, _, local = name.partition(":")
            self.named[name] = self.library.NamedNode(
                self.namespaces[prefix] + quote(local, safe="")
            )
        return self.named[name]

    def own(self, id: str) -> Any:
        return self.library.NamedNode(self.base + (quote(id, safe="") if UNSAFE.search(id) else id))

    def address_or_text(self, value: str) -> Any:
        return self.library.NamedNode(value) if WEB_ADDRESS.fullmatch(value) else self.text(value)

    def text(self, value: str, language: str = "") -> Any:
        try:
            return self.library.Literal(clean(value), language=language or None)
        except ValueError:  # not a tag that RDF allows
            return self.library.Literal(clean(value))

    def write(self, triples: Iterable[Any], file: BinaryIO, syntax: str, own_prefix: str) -> None:
        format = getattr(self.library.RdfFormat, syntax)
        self.library.serialize(
            triples, file, format, prefixes=self.namespaces | {own_prefix: self.base}
        )
