"""The wordnet's tables as an import writes them: plain tuples, with JSON as text."""

from typing import Any, NamedTuple

import orjson

from wordnet_app.models import Entry, Relation, Sense, SenseRelation, Synset

LEXICON_FIELDS = ("label", "language", "email", "license", "version", "lmf_version", "extends")
# The `extra` of a row that stands in for something of a lexicon that is not in its wordnet.
ABSENT = {"absent": True}
STATED = Relation.Origin.STATED.value
IMPLIED = Relation.Origin.IMPLIED.value


def dumps(value: object) -> str:
    return orjson.dumps(value).decode()


class EntryRow(NamedTuple):
    id: int
    wordnet_id: int
    lexicon_id: int
    extra: str
    uid: str
    lemma: str
    key: str
    pos: str


class SenseRow(NamedTuple):
    id: int
    wordnet_id: int
    lexicon_id: int
    extra: str
    uid: str
    entry_id: int
    synset_id: int
    position: int
    examples: str = "[]"


class SenseRelationRow(NamedTuple):
    id: int
    wordnet_id: int
    lexicon_id: int
    extra: str
    source_id: int
    kind: str
    target: str


class SynsetRow(NamedTuple):
    id: int
    wordnet_id: int
    lexicon_id: int
    extra: str
    uid: str
    pos: str = ""
    ili: str = ""
    position: int = 0
    definitions: str = "[]"
    examples: str = "[]"
    members: str = "[]"


class RelationRow(NamedTuple):
    id: int
    wordnet_id: int
    lexicon_id: int
    extra: str
    source_id: int
    kind: str
    target_id: int
    outside: str = ""
    origin: int = STATED


COLUMNS: dict[Any, tuple[str, ...]] = {
    Entry: EntryRow._fields,
    Sense: SenseRow._fields,
    SenseRelation: SenseRelationRow._fields,
    Synset: SynsetRow._fields,
    Relation: RelationRow._fields,
}
