"""OntoLex as the WN-LMF specification, Open English WordNet and the present DanNet write it.

The graph is framed as the objects of WN-LMF's JSON form, which are then read as that form is.
"""

from collections import defaultdict
from collections.abc import Iterator

from pipeline.errors import InputError
from pipeline.formats.base import Reading
from pipeline.formats.common.builder import claim
from pipeline.formats.common.names import relation_kind, shortest_tag
from pipeline.formats.lmf_json.from_objects import CONTENT, ObjectReader
from pipeline.formats.lmf_json.terms import ATTRIBUTES, CHILDREN, Object
from pipeline.formats.rdf.ontolex_writer import PROPERTIES, REFERENCES
from pipeline.formats.rdf.triples import Text, Triples, local_name
from pipeline.messages import gettext as _
from pipeline.wordnet.ids import valid_id
from pipeline.wordnet.records import Record

COPIES = 10
KEYS = {kind: [key for key in keys if key != "@id"] for kind, keys in ATTRIBUTES.items()}
KEYS["lexicon"] += ["label", "language", "email", "license", "version"]
KEYS["lemma"] += ["writtenForm"]
ALSO = {
    "example": ("senseExample",),
    "license": ("dc:license",),
    "language": ("language",),
    "subcat": ("subcat",),
}
PARTS = {kind: list(children) for kind, children in CHILDREN.items()}
PARTS |= {"entry": ["lemma", *PARTS["entry"]], "sense": ["count", "example"]}
PARTS["synset"] = ["definition", "iliDefinition", "example"]


def records(triples: Triples, reading: Reading) -> Iterator[Record]:
    return ObjectReader(triples.source, reading).records(list(_Frame(triples, reading).lexicons()))


def _names(key: str) -> tuple[str, ...]:
    name = PROPERTIES.get(key, key)
    return (name if name.startswith("dc:") else name.rpartition(":")[2], *ALSO.get(key, ()))


class _Frame:
    def __init__(self, triples: Triples, reading: Reading) -> None:
        self.triples, self.report = triples, reading.report
        self.ids: dict[str, str] = {}
        self.taken: set[str] = set()
        # Nodes may be shared, and are copied for each owner: a small file could ask for copies
        # without end.
        self.allowance = COPIES * sum(
            len(values) for subjects in triples.values() for values in subjects.values()
        )
        # Only the properties that this graph has are looked for.
        self.keys = {kind: self._present(keys) for kind, keys in KEYS.items()}
        self.parts = {kind: self._present(keys) for kind, keys in PARTS.items()}
        self.senses = triples.both_ways("sense", "isSenseOf")
        self.synsets = triples.both_ways("isLexicalizedSenseOf", "lexicalizedSense")
        self.concepts = dict.fromkeys(triples.of_type("LexicalConcept", "Synset"))
        self.relations = self._relations()

    def _present(self, keys: list[str]) -> list[tuple[str, tuple[str, ...]]]:
        return [
            (key, _names(key)) for key in keys if any(self.triples[name] for name in _names(key))
        ]

    def lexicons(self) -> Iterator[Object]:
        triples = self.triples
        nodes = dict.fromkeys(triples.of_type("Lexicon") or [""])
        lexicon_of = {part: node for node in nodes for part in triples.all(node, "entry", "member")}
        lexicon_of |= {
            synset: node for synset, (node, *_) in triples["inScheme"].items() if node in nodes
        }
        first = next(iter(nodes))
        entries, synsets = defaultdict(list), defaultdict(list)
        for entry in triples["canonicalForm"]:
            entries[lexicon_of.get(entry, first)].append(entry)
        for synset in self.concepts:
            synsets[lexicon_of.get(synset, first)].append(synset)
        for node in (node for node in nodes if entries[node] or synsets[node]):
            made = self._object("lexicon", node)
            made.setdefault("language", shortest_tag(triples.language()))
            yield made | {
                "entry": map(self._entry, entries[node]),
                "synset": map(self._synset, synsets[node]),
            }

    def _entry(self, node: str) -> Object:
        senses = []
        for sense in dict.fromkeys(self.senses.get(node, ())):
            if synset := self.synsets.get(sense, [""])[0] or self.triples.one(sense, "reference"):
                senses.append(self._linked("sense", sense) | {"synsetRef": self._id(synset)})
            else:
                self.report.add(_("Senses dropped, because they have no synset"), local_name(sense))
        return self._object("entry", node) | {"partOfSpeech": self._pos(node), "sense": senses}

    def _synset(self, node: str) -> Object:
        members: dict[str, str] = {}
        cell = self.triples.one(node, "memberList")
        while cell not in members and (first := self.triples.one(cell, "first")):
            members[cell] = self._id(first)
            cell = self.triples.one(cell, "rest")
        made = {"partOfSpeech": self._pos(node), "ili": local_name(self.triples.one(node, "ili"))}
        return self._linked("synset", node) | made | {"members": list(members.values())}

    def _pos(self, node: str) -> str:
        return local_name(self.triples.one(node, "partOfSpeech"))

    def _linked(self, kind: str, node: str) -> Object:
        relations = [
            (self._object("relations", details) if details else {})
            | {"relType": name, "target": self._id(target)}
            for name, target, details in self.relations.get(node, ())
        ]
        return self._object(kind, node) | {"relations": relations}

    def _relations(self) -> dict[str, list[tuple[str, str, str]]]:
        """By source: each relation's name, its target and, if it is a node itself, that node."""
        triples, found = self.triples, defaultdict(list)
        for node, (target, *_others) in triples["target"].items():
            name = local_name(triples.one(node, "category")) or "other"
            found[triples.one(node, "source")].append((name, target, node))
        stated = {
            (source, name, target) for source, links in found.items() for name, target, _ in links
        }
        for name in list(triples):
            # Any other is a relation only if it links two synsets.
            is_known = bool(relation_kind(name))
            for source, targets in triples[name].items():
                for target in dict.fromkeys(targets) if is_known or source in self.concepts else ():
                    is_link = not isinstance(target, Text) and (is_known or target in self.concepts)
                    if is_link and (source, name, target) not in stated:
                        found[source].append((name, target, ""))
        return found

    def _object(self, kind: str, node: str) -> Object:
        if isinstance(node, Text):
            return {CONTENT[kind]: str(node)} if kind in CONTENT else {"@id": self._id(node)}
        made: Object = {}
        self._spend(1)
        has_address = bool(node) and not node.startswith("_:")
        if kind in ("entry", "sense", "synset") or (
            has_address and kind in ("lexicon", "form", "synBehavior")
        ):
            made["@id"] = self._id(node)
        for key, names in self.keys[kind]:
            if values := self.triples.all(node, *names):
                self._spend(len(values))
                made[key] = " ".join(map(self._id, values)) if key in REFERENCES else str(values[0])
        for key, names in self.parts.get(kind, ()):
            if values := self.triples.all(node, *names):
                self._spend(len(values))
                made[key] = [self._object(key, value) for value in dict.fromkeys(values)]
        return made

    def _spend(self, copies: int) -> None:
        self.allowance -= copies
        if self.allowance < 0:
            raise InputError(
                _(
                    "In %(file)s, too many words or synsets share their parts. Give each its own.",
                    file=self.triples.source,
                )
            )

    def _id(self, node: str) -> str:
        """The end of the address, numbered if another address ends the same."""
        self._spend(1)
        if node not in self.ids:
            self.ids[node] = claim(valid_id(local_name(node)), self.taken)
        return self.ids[node]
