"""Reading WN-LMF as a stream. Expat names the line of every element, and fetches nothing."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn
from xml.parsers import expat

from pipeline.errors import InputError
from pipeline.files.decoding import ascii_head, open_text
from pipeline.files.unpack import Member
from pipeline.formats.base import Reading
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Relation, Sense, Synset

CHUNK = 1 << 16
CAUSES = {
    expat.errors.XML_ERROR_INVALID_TOKEN: "a bare & or < (write &amp; or &lt;), a stray quote or a control character",
    expat.errors.XML_ERROR_TAG_MISMATCH: "a closing tag does not match the element that is open",
}
Attributes = dict[str, Any]
# Opens an element: takes its parent and its attributes, and returns what its own children are added to.
Opener = Callable[[Any, Attributes], Any]
Grammar = dict[str, tuple[Opener, "Grammar"]]


def recognises(member: Member) -> bool:
    head = ascii_head(member)
    return bool(re.search(r"<(!DOCTYPE\s+)?LexicalResource\b", head)) and "<GlobalInformation" not in head  # KYOTO's


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    for member in files:
        parser = Parser(member.name, reading)
        done, size = 0, _size(member)
        with open_text(member) as text:
            chunk = text.read(CHUNK)
            chunk = chunk.lstrip() if chunk.lstrip().startswith("<?xml") else chunk
            while chunk:
                reading.progress(f"Reading {member.name}", done := done + len(chunk), size)
                yield from parser.feed(chunk)
                chunk = text.read(CHUNK)
        yield from parser.feed("")


def _size(member: Member) -> int:
    with member.open() as stream:
        return (
            stream.seek(0, io.SEEK_END) if stream.seekable() else sum(map(len, iter(lambda: stream.read(CHUNK), b"")))
        )


class Parser:
    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self.reading = name, reading
        self.version = ""
        self.namespaces: Attributes = {}
        self.records: list[Record] = []
        self.text: list[str] = []
        self.stack: list[tuple[Any, Grammar]] = [(None, self.grammar())]
        self.expat = expat.ParserCreate()
        self.expat.buffer_text = True
        self.expat.StartElementHandler = self.start
        self.expat.EndElementHandler = self.end
        self.expat.StartDoctypeDeclHandler = self.doctype
        self.expat.SkippedEntityHandler = self.unknown_entity
        self.expat.ExternalEntityRefHandler = lambda *_: self.refuse("an entity refers to another file")

    def feed(self, chunk: str) -> list[Record]:
        """The records that this chunk completes. The empty chunk ends the file."""
        try:
            self.expat.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            cause = CAUSES.get(expat.ErrorString(error.code), expat.ErrorString(error.code))
            cause = cause if chunk else "the file ends too early, so it may be cut short"
            self.refuse(f"this is not well-formed XML: {cause} (column {error.offset + 1})")
        complete = len(self.records) - bool(chunk)  # the last may still be open
        records, self.records = self.records[:complete], self.records[complete:]
        return records

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self.name}, line {self.expat.CurrentLineNumber}: {cause}. Correct it and import again.")

    def start(self, tag: str, attributes: Attributes) -> None:
        parent, grammar = self.stack[-1]
        try:
            opener, children = grammar[tag]
            self.stack.append((opener(parent, attributes), children))
        except KeyError as missing:
            if tag in grammar:
                self.refuse(f"<{tag}> lacks its {missing.args[0]} attribute")
            expected = ", ".join(f"<{child}>" for child in grammar) or "no element"
            self.refuse(f"WN-LMF has no <{tag}> here; it allows {expected}")

    def end(self, tag: str) -> None:
        node = self.stack.pop()[0]
        if self.expat.CharacterDataHandler:
            self.expat.CharacterDataHandler = None
            node["text"] = "".join(self.text)
        elif tag == "LexicalEntry":
            if "Lemma" not in node.extra:
                self.refuse(f"the entry {node.id} has no <Lemma>")
            if not node.extra["Lemma"]:
                del node.extra["Lemma"]

    def doctype(self, name: str, system_id: str | None, *_: object) -> None:
        if match := re.search(r"(\d+\.\d+)\.dtd", system_id or ""):
            self.version = min(max(match[1], "1.0"), "1.4")

    def unknown_entity(self, name: str, *_: object) -> None:
        self.refuse(f"&{name}; is not defined in XML; write the character itself")

    def grammar(self) -> Grammar:
        def carried(tag: str, children: Grammar | None = None, text: bool = False) -> Grammar:
            """An element that only rides in its parent's `extra`."""

            def opener(parent: Any, attributes: Attributes) -> Extra:
                key = tag.removeprefix("External")
                extra = parent if isinstance(parent, dict) else parent.extra
                extra.setdefault(key, []).append(attributes)
                if key != tag:
                    attributes["external"] = True
                return self.passage(attributes) if text else attributes

            return {tag: (opener, children or {})}

        of_form = carried("Pronunciation", text=True) | carried("Tag", text=True)
        frames = carried("SyntacticBehaviour")
        of_sense: Grammar = {"SenseRelation": (self.relation, {}), "Example": (self.example, {})}
        of_sense |= carried("Count", text=True)
        of_entry: Grammar = {"Lemma": (self.lemma, of_form), "Sense": (self.sense, of_sense)}
        of_entry |= carried("Form", of_form) | frames
        of_external_entry = of_entry | carried("ExternalForm", of_form)
        of_external_entry |= {"ExternalLemma": (self.external_lemma, of_form)}
        of_external_entry |= {"ExternalSense": (self.external_sense, of_sense)}
        del of_external_entry["Lemma"]
        of_synset: Grammar = {
            "Definition": (self.definition, {}),
            "ILIDefinition": (self.ili_definition, {}),
            "SynsetRelation": (self.relation, {}),
            "Example": (self.example, {}),
        }
        of_lexicon: Grammar = {"LexicalEntry": (self.entry, of_entry), "Synset": (self.synset, of_synset)}
        of_lexicon |= {"Requires": (self.requires, {})} | frames
        of_extension = of_lexicon | {
            "Extends": (self.extends, {}),
            "ExternalLexicalEntry": (self.external_entry, of_external_entry),
            "ExternalSynset": (self.external_synset, of_synset),
        }
        lexicons: Grammar = {"Lexicon": (self.lexicon, of_lexicon), "LexiconExtension": (self.lexicon, of_extension)}
        return {"LexicalResource": (self.resource, lexicons)}

    def resource(self, _: None, attributes: Attributes) -> None:
        old_namespace = "purl.org" in attributes.pop("xmlns:dc", "")
        self.version = self.version or ("1.0" if old_namespace else "1.4")
        self.namespaces = {key: value for key, value in attributes.items() if key.startswith("xmlns:")}

    def lexicon(self, _: None, attributes: Attributes) -> Lexicon:
        take = attributes.pop
        id = take("id")
        lexicon = Lexicon(id, take("label", id), take("language", self.reading.language))
        lexicon.email, lexicon.license, lexicon.version = take("email", ""), take("license", ""), take("version", "1.0")
        lexicon.lmf_version, lexicon.extra = self.version, self.namespaces | attributes
        lexicon.line = self.expat.CurrentLineNumber
        self.records.append(lexicon)
        return lexicon

    def requires(self, lexicon: Lexicon, attributes: Attributes) -> None:
        lexicon.extra.setdefault("Requires", []).append({"ref": _reference(attributes), **attributes})

    def extends(self, lexicon: Lexicon, attributes: Attributes) -> None:
        lexicon.extends, lexicon.extra["Extends"] = _reference(attributes), attributes

    def entry(self, _: Lexicon, attributes: Attributes) -> Entry:
        entry = Entry(attributes.pop("id"), "", "", [], attributes, False, self.expat.CurrentLineNumber)
        self.records.append(entry)
        return entry

    def external_entry(self, lexicon: Lexicon, attributes: Attributes) -> Entry:
        entry = self.entry(lexicon, attributes)
        entry.external = True
        return entry

    def lemma(self, entry: Entry, attributes: Attributes) -> Extra:
        if "Lemma" in entry.extra:
            self.refuse(f"the entry {entry.id} has two lemmas; make the second a <Form>")
        entry.lemma, entry.pos = attributes.pop("writtenForm"), attributes.pop("partOfSpeech")
        return self.external_lemma(entry, attributes)

    def external_lemma(self, entry: Entry, attributes: Attributes) -> Extra:
        entry.extra["Lemma"] = attributes
        return attributes

    def sense(self, entry: Entry, attributes: Attributes) -> Sense:
        take = attributes.pop
        sense = Sense(take("id"), take("synset"), [], [], attributes, False, self.expat.CurrentLineNumber)
        entry.senses.append(sense)
        return sense

    def external_sense(self, entry: Entry, attributes: Attributes) -> Sense:
        sense = self.sense(entry, attributes | {"synset": ""})
        sense.external = True
        return sense

    def synset(self, _: Lexicon, attributes: Attributes) -> Synset:
        take, line = attributes.pop, self.expat.CurrentLineNumber
        members = take("members", "").split()
        synset = Synset(take("id"), take("partOfSpeech", ""), take("ili", ""), [], [], [], members, attributes)
        synset.line = line
        self.records.append(synset)
        return synset

    def external_synset(self, lexicon: Lexicon, attributes: Attributes) -> Synset:
        synset = self.synset(lexicon, attributes)
        synset.external = True
        return synset

    def relation(self, source: Sense | Synset, attributes: Attributes) -> None:
        source.relations.append(Relation(attributes.pop("relType"), attributes.pop("target"), attributes))

    def definition(self, synset: Synset, attributes: Attributes) -> Extra:
        synset.definitions.append(attributes)
        return self.passage(attributes)

    def ili_definition(self, synset: Synset, attributes: Attributes) -> Extra:
        synset.extra["ILIDefinition"] = attributes
        return self.passage(attributes)

    def example(self, parent: Sense | Synset, attributes: Attributes) -> Extra:
        parent.examples.append(attributes)
        return self.passage(attributes)

    def passage(self, attributes: Attributes) -> Extra:
        """Listen for text only inside an element that has some: the indentation is a third of all events."""
        self.text = []
        self.expat.CharacterDataHandler = self.text.append
        return attributes


def _reference(attributes: Attributes) -> str:
    """Version 1.4 renamed `id` to `ref`."""
    return attributes.pop("id", "") or attributes.pop("ref")
