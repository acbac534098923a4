"""A wordnet as a stream of records: what every format reads to and writes from.

A stream is a Lexicon, then that lexicon's entries, then its synsets, then the next Lexicon. The
fields are what the product queries. All else that WN-LMF can say rides in `extra`, which holds only
JSON values. A key that names a WN-LMF attribute (`dc:source`, `lexfile`) holds that attribute's
text. A key that names an element holds it as a dict of the same kind, its content under "text":

    Lexicon   "Requires": [{"ref", "version", "url"}], "Extends": {"version", "url"},
              "SyntacticBehaviour": [...]
    Entry     "Lemma": {"script", "Pronunciation": [...], "Tag": [...]},
              "Form": [{"writtenForm", "Pronunciation": [...], "Tag": [...]}],
              an ExternalForm with "external": True, "SyntacticBehaviour": [...]
    Sense     "Count": [{"text"}]
    Synset    "ILIDefinition": {"text"}

A lexicon's own "SyntacticBehaviour" ends its file, so it is there only once the lexicon's last
record has been read.

The app's models have the same names, so there a record is always written `records.Lexicon`.
"""

from dataclasses import dataclass, field
from typing import Any

Extra = dict[str, Any]
Passage = dict[str, str]  # a definition or an example: "text", and any WN-LMF attributes
PARTS_OF_SPEECH = frozenset("nvarstcpxu")


@dataclass(slots=True)
class Lexicon:
    id: str
    label: str
    language: str
    email: str = ""
    license: str = ""
    version: str = "1.0"
    lmf_version: str = "1.4"
    extends: str = ""  # the id of its base, for a LexiconExtension
    extra: Extra = field(default_factory=dict)
    line: int = 0


@dataclass(slots=True)
class Relation:
    kind: str  # WN-LMF's relType
    target: str
    extra: Extra = field(default_factory=dict)


@dataclass(slots=True)
class Sense:
    id: str
    synset: str
    relations: list[Relation] = field(default_factory=list)
    examples: list[Passage] = field(default_factory=list)
    extra: Extra = field(default_factory=dict)
    external: bool = False  # an extension's additions to a sense of its base
    line: int = 0


@dataclass(slots=True)
class Entry:
    id: str
    lemma: str
    pos: str
    senses: list[Sense] = field(default_factory=list)
    extra: Extra = field(default_factory=dict)
    external: bool = False
    line: int = 0


@dataclass(slots=True)
class Synset:
    id: str
    pos: str
    ili: str = ""
    definitions: list[Passage] = field(default_factory=list)
    examples: list[Passage] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    # Sense or entry ids, where the file states their order.
    members: list[str] = field(default_factory=list)
    extra: Extra = field(default_factory=dict)
    external: bool = False
    line: int = 0


Record = Lexicon | Entry | Synset


def append_text(extra: Extra, attribute: str, text: str) -> None:
    """Say one more thing in an attribute such as `note`."""
    extra[attribute] = "; ".join(filter(None, [extra.get(attribute), text]))
