"""Which element of WN-LMF may stand where, and what each becomes."""

from collections.abc import Callable
from typing import Any
from xml.parsers.expat import XMLParserType

from pipeline.messages import gettext as _
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Relation, Sense, Synset

Attributes = dict[str, Any]
# Opens an element: takes its parent and its attributes, and returns what its own children are added
# to.
Opener = Callable[[Any, Attributes], Any]
Grammar = dict[str, tuple[Opener, "Grammar"]]


class NotAllowed(Exception):
    """Something that WN-LMF does not allow. The reader adds where it is."""


class Elements:
    """An opener raises KeyError for a required attribute that is missing."""

    def __init__(self, expat: XMLParserType, language: str) -> None:
        self.expat, self.language = expat, language
        self.version = ""
        self.namespaces: Attributes = {}
        self.records: list[Record] = []
        self.text: list[str] = []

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
        of_lexicon: Grammar = {
            "LexicalEntry": (self.entry, of_entry),
            "Synset": (self.synset, of_synset),
        }
        of_lexicon |= {"Requires": (self.requires, {})} | frames
        of_extension = of_lexicon | {
            "Extends": (self.extends, {}),
            "ExternalLexicalEntry": (self.external_entry, of_external_entry),
            "ExternalSynset": (self.external_synset, of_synset),
        }
        lexicons: Grammar = {
            "Lexicon": (self.lexicon, of_lexicon),
            "LexiconExtension": (self.lexicon, of_extension),
        }
        return {"LexicalResource": (self.resource, lexicons)}

    def resource(self, _: None, attributes: Attributes) -> None:
        old_namespace = "purl.org" in attributes.pop("xmlns:dc", "")
        self.version = self.version or ("1.0" if old_namespace else "1.4")
        self.namespaces = {
            key: value for key, value in attributes.items() if key.startswith("xmlns:")
        }

    def lexicon(self, _: None, attributes: Attributes) -> Lexicon:
        take = attributes.pop
        id = take("id")
        lexicon = Lexicon(id, take("label", id), take("language", self.language))
        lexicon.email = take("email", "")
        lexicon.license = take("license", "")
        lexicon.version = take("version", "1.0")
        lexicon.lmf_version, lexicon.extra = self.version, self.namespaces | attributes
        lexicon.line = self.expat.CurrentLineNumber
        self.records.append(lexicon)
        return lexicon

    def requires(self, lexicon: Lexicon, attributes: Attributes) -> None:
        lexicon.extra.setdefault("Requires", []).append(
            {"ref": _reference(attributes), **attributes}
        )

    def extends(self, lexicon: Lexicon, attributes: Attributes) -> None:
        lexicon.extends = _reference(attributes)
        lexicon.extra["Extends"] = attributes

    def entry(self, _: Lexicon, attributes: Attributes) -> Entry:
        entry = Entry(
            attributes.pop("id"), "", "", [], attributes, False, self.expat.CurrentLineNumber
        )
        self.records.append(entry)
        return entry

    def external_entry(self, lexicon: Lexicon, attributes: Attributes) -> Entry:
        entry = self.entry(lexicon, attributes)
        entry.external = True
        return entry

    def lemma(self, entry: Entry, attributes: Attributes) -> Extra:
        if "Lemma" in entry.extra:
            raise NotAllowed(
                _("the entry %(id)s has two lemmas; make the second a <Form>", id=entry.id)
            )
        entry.lemma = attributes.pop("writtenForm")
        entry.pos = attributes.pop("partOfSpeech")
        return self.external_lemma(entry, attributes)

    def external_lemma(self, entry: Entry, attributes: Attributes) -> Extra:
        entry.extra["Lemma"] = attributes
        return attributes

    def sense(self, entry: Entry, attributes: Attributes) -> Sense:
        take = attributes.pop
        sense = Sense(
            take("id"), take("synset"), [], [], attributes, False, self.expat.CurrentLineNumber
        )
        entry.senses.append(sense)
        return sense

    def external_sense(self, entry: Entry, attributes: Attributes) -> Sense:
        sense = self.sense(entry, attributes | {"synset": ""})
        sense.external = True
        return sense

    def synset(self, _: Lexicon, attributes: Attributes) -> Synset:
        take, line = attributes.pop, self.expat.CurrentLineNumber
        members = take("members", "").split()
        synset = Synset(
            take("id"), take("partOfSpeech", ""), take("ili", ""), [], [], [], members, attributes
        )
        synset.line = line
        self.records.append(synset)
        return synset

    def external_synset(self, lexicon: Lexicon, attributes: Attributes) -> Synset:
        synset = self.synset(lexicon, attributes)
        synset.external = True
        return synset

    def relation(self, source: Sense | Synset, attributes: Attributes) -> None:
        source.relations.append(
            Relation(attributes.pop("relType"), attributes.pop("target"), attributes)
        )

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
        """Listen for text only where some belongs: indentation is a third of all events."""
        self.text = []
        self.expat.CharacterDataHandler = self.text.append
        return attributes


def _reference(attributes: Attributes) -> str:
    """Version 1.4 renamed `id` to `ref`."""
    return attributes.pop("id", "") or attributes.pop("ref")
