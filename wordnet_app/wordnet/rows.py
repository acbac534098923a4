"""The wordnet's tables as an import writes them: plain tuples, with JSON as text.

Functions make them, since named tuples take six times as long. Each returns its parameters.
"""

from inspect import signature
from typing import Any

import orjson

from wordnet_app.models import Entry, Relation, Sense, SenseRelation, Synset

LEXICON_FIELDS = ("label", "language", "email", "license", "version", "lmf_version", "extends")
# The `extra` of a row that stands in for something of a lexicon that is not in its wordnet.
ABSENT = {"absent": True}
STATED = Relation.Origin.STATED.value
IMPLIED = Relation.Origin.IMPLIED.value
BORROWED = Relation.Origin.BORROWED.value

Values = tuple[int | str, ...]


def dumps(value: object) -> str:
    return orjson.dumps(value).decode()


def entry_row(
    *,
    id: int,
    wordnet_id: int,
    lexicon_id: int,
    extra: str,
    uid: str,
    lemma: str,
    key: str,
    pos: str,
) -> Values:
    return id, wordnet_id, lexicon_id, extra, uid, lemma, key, pos


def sense_row(
    *,
    id: int,
    wordnet_id: int,
    lexicon_id: int,
    extra: str,
    uid: str,
    entry_id: int,
    synset_id: int,
    position: int,
    examples: str,
) -> Values:
    return id, wordnet_id, lexicon_id, extra, uid, entry_id, synset_id, position, examples


def sense_relation_row(
    *, id: int, wordnet_id: int, lexicon_id: int, extra: str, source_id: int, kind: str, target: str
) -> Values:
    return id, wordnet_id, lexicon_id, extra, source_id, kind, target


def synset_row(
    *,
    id: int,
    wordnet_id: int,
    lexicon_id: int,
    extra: str,
    uid: str,
    pos: str = "",
    ili: str = "",
    position: int = 0,
    definitions: str = "[]",
    examples: str = "[]",
    members: str = "[]",
) -> Values:
    return (
        id,
        wordnet_id,
        lexicon_id,
        extra,
        uid,
        pos,
        ili,
        position,
        definitions,
        examples,
        members,
    )


def relation_row(
    *,
    id: int,
    wordnet_id: int,
    lexicon_id: int,
    extra: str = "{}",
    source_id: int,
    kind: str,
    target_id: int,
    outside: str = "",
    origin: int = STATED,
) -> Values:
    return id, wordnet_id, lexicon_id, extra, source_id, kind, target_id, outside, origin


COLUMNS: dict[Any, tuple[str, ...]] = {
    Entry: tuple(signature(entry_row).parameters),
    Sense: tuple(signature(sense_row).parameters),
    SenseRelation: tuple(signature(sense_relation_row).parameters),
    Synset: tuple(signature(synset_row).parameters),
    Relation: tuple(signature(relation_row).parameters),
}
