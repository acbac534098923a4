"""How WN-LMF's attributes and carried elements are named in JSON, and so in OntoLex too."""

from typing import Any

from pipeline.formats.lmf.schema import DUBLIN_CORE

Object = dict[str, Any]


def _named(attributes: str, metadata: bool = True, **renamed: str) -> dict[str, str]:
    shared = {name: f"dc:{name}" for name in DUBLIN_CORE} | {
        n: n for n in ("status", "note", "confidenceScore")
    }
    return (shared if metadata else {}) | {name: name for name in attributes.split()} | renamed


# The key under which an object stands -> its own keys -> their names in a record's `extra`
ATTRIBUTES = {
    "lexicon": _named("url citation logo"),
    "entry": _named("index"),
    "lemma": _named("script", metadata=False),
    "form": _named("writtenForm script", metadata=False) | {"@id": "id"},
    "pronunciation": _named("variety notation phonemic audio", metadata=False, value="text"),
    "tag": _named("category", metadata=False, value="text"),
    "synBehavior": _named("senses", metadata=False, label="subcategorizationFrame") | {"@id": "id"},
    "sense": _named("n lexicalized adjposition subcat"),
    "count": _named("", value="text"),
    "example": _named("language", value="text"),
    "relations": _named(""),
    "synset": _named("lexicalized lexfile"),
    "definition": _named("language sourceSense", gloss="text"),
    "iliDefinition": _named("", gloss="text"),
}
_OF_FORM = {"pronunciation": "Pronunciation", "tag": "Tag"}
CHILDREN = {
    "entry": {"form": "Form", "synBehavior": "SyntacticBehaviour"},
    "lemma": _OF_FORM,
    "form": _OF_FORM,
    "sense": {"count": "Count"},
}
ID_LISTS = ("subcat", "senses")  # one string in XML, a list here
