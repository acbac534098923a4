"""The optional attributes that WN-LMF's DTDs allow, and where a record keeps them."""

from collections.abc import Iterable, Iterator

from pipeline.wordnet.records import Entry, Extra, Record, Sense, Synset

Details = list[tuple[str, Extra]]  # elements by name, with their attributes and children
NEVER = "9"  # sorts after every version
DUBLIN_CORE = (
    *("contributor", "coverage", "creator", "date", "description", "format", "identifier"),
    *("publisher", "relation", "rights", "source", "subject", "title", "type"),
)
_METADATA = [*(f"dc:{name}" for name in DUBLIN_CORE), "status", "note", "confidenceScore"]


def _allowing(first: str = "", later: Extra | None = None, metadata: bool = True) -> dict[str, str]:
    names = first.split() + (_METADATA if metadata else [])
    return dict.fromkeys(names, "1.0") | (later or {})


_SPACE = {"xml:space": "1.3"}
# element -> attribute -> the first version that has it
ATTRIBUTES = {
    "Lexicon": _allowing("url citation", {"logo": "1.1"}),
    "LexiconExtension": _allowing("url citation"),
    "Requires": _allowing("ref version url", metadata=False),
    "Extends": _allowing("version url", metadata=False),
    "LexicalEntry": _allowing("", {"index": "1.4"}),
    "Lemma": _allowing("script", metadata=False),
    "Form": _allowing("writtenForm script", {"id": "1.1"}, metadata=False),
    "Pronunciation": _allowing("variety notation phonemic audio", _SPACE, metadata=False),
    "Tag": _allowing("category", _SPACE, metadata=False),
    "Sense": _allowing("lexicalized adjposition", {"subcat": "1.1", "n": "1.4"}),
    "Count": _allowing("", _SPACE),
    "Synset": _allowing("lexicalized", {"lexfile": "1.1"}),
    "Definition": _allowing("language sourceSense", _SPACE),
    "ILIDefinition": _allowing("", _SPACE),
    "Example": _allowing("language", _SPACE),
    "Relation": _allowing(),
    "SyntacticBehaviour": _allowing("subcategorizationFrame senses", {"id": "1.1"}, metadata=False),
    "External": {},
}
CHOICES = {
    "lexicalized": ("true", "false"),
    "phonemic": ("true", "false"),
    "adjposition": ("a", "ip", "p"),
    "xml:space": ("default", "preserve"),
}
ELEMENTS_SINCE = {"Requires": "1.1", "Extends": "1.1", "Pronunciation": "1.1"}


def first_version(element: str, name: str, value: object) -> str:
    """In which this attribute or child element may stand here."""
    if name in ("text", "external"):  # the content, and the mark of an ExternalForm
        return "1.0"
    if not isinstance(value, str):
        is_shared_frame = (element, name) == ("Lexicon", "SyntacticBehaviour")
        return "1.1" if is_shared_frame else ELEMENTS_SINCE.get(name, "1.0")
    if name in CHOICES and value not in CHOICES[name]:
        return NEVER
    return ATTRIBUTES[element].get(name, NEVER)


def details_of(records: Iterable[Record]) -> Details:
    """Each element that has optional attributes or children, with those."""
    found: Details = []
    for record in records:
        if isinstance(record, Entry):
            if record.extra:
                found += _nested("External" if record.external else "LexicalEntry", record.extra)
            for sense in record.senses:
                if sense.extra or sense.relations or sense.examples:
                    _add_meaning(found, "Sense", sense)
        elif isinstance(record, Synset):
            _add_meaning(found, "Synset", record)
            for definition in record.definitions:
                if len(definition) > 1:
                    found.append(("Definition", definition))
        else:
            found += _nested("LexiconExtension" if record.extends else "Lexicon", record.extra)
    return found


def _add_meaning(found: Details, element: str, meaning: Sense | Synset) -> None:
    if meaning.extra:
        found += _nested("External" if meaning.external else element, meaning.extra)
    for relation in meaning.relations:
        if relation.extra:
            found.append(("Relation", relation.extra))
    for example in meaning.examples:
        if len(example) > 1:
            found.append(("Example", example))


def _nested(element: str, extra: Extra) -> Iterator[tuple[str, Extra]]:
    yield element, extra
    for name, value in extra.items():
        if name in ATTRIBUTES and not isinstance(value, str):
            for child in value if isinstance(value, list) else [value]:
                yield from _nested(name, child)
