"""Writing WN-LMF. Lines are put together as text: a tree would take several times as long."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO, cast

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.formats.common.lexicons import by_lexicon, extensions_folded
from pipeline.formats.lmf.validity import report_objections
from pipeline.formats.lmf.versions import chosen_version, fitted, needs_of
from pipeline.wordnet.ids import valid_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Relation, Sense, Synset

HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">
<LexicalResource xmlns:dc="{namespace}">
"""
OLD_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "\t": "&#9;",
    "\n": "&#10;",
    "\r": "&#13;",
}
# XML cannot hold the other control characters, such as a form feed from a PDF. They become spaces.
UNSAFE_IN_ATTRIBUTE = re.compile('[&<>"\0-\x1f\ud800-\udfff\ufffe\uffff]')
UNSAFE_IN_TEXT = re.compile("[&<>\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write(records: Iterable[Record], file: BinaryIO, report: Report, version: str = "") -> None:
    """Write in the given version or, given none, in one that holds it all."""
    wordnet = Wordnet(records)
    if not wordnet.lexicons:
        raise InputError("There is no wordnet to write.")
    if any(lexicon.extends for lexicon in wordnet.lexicons):
        wordnet = Wordnet(extensions_folded(wordnet.records, report))
    needs = needs_of(wordnet)
    version = version or chosen_version(wordnet, needs, report)
    wordnet = fitted(wordnet, version, needs, report)
    report_objections(wordnet, version, report)
    namespace = OLD_DUBLIN_CORE if version == "1.0" else DUBLIN_CORE
    file.write(HEADER.format(version=version, namespace=namespace).encode())
    parts = _lexicons(wordnet.records, version)
    while batch := "".join(islice(parts, 1000)):
        file.write(batch.encode())
    file.write(b"</LexicalResource>\n")


def write_apart(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    """A zip archive with the lexicons in its first file, and each extension in another."""
    wholes = by_lexicon(records)
    if not wholes:
        raise InputError("There is no wordnet to write.")
    bases = [record for whole in wholes if not whole.lexicon.extends for record in whole.records()]
    parts = [bases, *(whole.records() for whole in wholes if whole.lexicon.extends)]
    packed = io.BytesIO()  # zipfile goes back to each header, which a compressed file cannot
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for number, part in enumerate(filter(None, parts), 1):
            with archive.open(f"{number:02}-{valid_id(part[0].id)}.xml", "w") as member:
                write(part, cast(BinaryIO, member), report)
    file.write(packed.getvalue())


def _lexicons(records: Iterable[Record], version: str) -> Iterator[str]:
    lexicon = None
    for record in records:
        if isinstance(record, Entry):
            yield _entry(record)
        elif isinstance(record, Synset):
            yield _synset(record)
        else:
            yield (_lexicon_end(lexicon) if lexicon else "") + _lexicon_start(record, version)
            lexicon = record
    if lexicon:
        yield _lexicon_end(lexicon)


def _lexicon_start(lexicon: Lexicon, version: str) -> str:
    required = {
        name: getattr(lexicon, name)
        for name in ("id", "label", "language", "email", "license", "version")
    }
    text = (
        f"  <Lexicon{'Extension' * bool(lexicon.extends)}{_attributes(required | lexicon.extra)}>\n"
    )
    dependencies = [("Requires", requirement) for requirement in lexicon.extra.get("Requires", ())]
    if lexicon.extends:
        dependencies.insert(
            0, ("Extends", {"ref": lexicon.extends, **lexicon.extra.get("Extends", {})})
        )
    for tag, attributes in dependencies:
        named = {
            "id" if key == "ref" and version < "1.4" else key: value
            for key, value in attributes.items()
        }
        text += _element("    ", tag, _attributes(named))
    return text


def _lexicon_end(lexicon: Lexicon) -> str:
    frames = _carried("    ", lexicon.extra, "SyntacticBehaviour")
    return f"{frames}  </Lexicon{'Extension' * bool(lexicon.extends)}>\n"


def _entry(entry: Entry) -> str:
    extra = entry.extra
    attributes, content = "", ""
    if detail := extra.get("Lemma"):
        attributes, content = (
            _attributes(detail),
            _carried("        ", detail, "Pronunciation", "Tag"),
        )
    if not entry.external:
        attributes = (
            f' writtenForm="{_quote(entry.lemma)}" partOfSpeech="{_quote(entry.pos)}"{attributes}'
        )
        content = _element("      ", "Lemma", attributes, content)
    elif detail is not None:
        content = _element("      ", "ExternalLemma", "", content)
    senses = "".join([_sense(sense) for sense in entry.senses])
    attributes = f' id="{_quote(entry.id)}"'
    if extra:
        attributes += _attributes(extra)
        senses = (
            _carried("      ", extra, "Form")
            + senses
            + _carried("      ", extra, "SyntacticBehaviour")
        )
    return _element(
        "    ",
        "ExternalLexicalEntry" if entry.external else "LexicalEntry",
        attributes,
        content + senses,
    )


def _sense(sense: Sense) -> str:
    attributes = f' id="{_quote(sense.id)}"'
    if not sense.external:
        attributes += f' synset="{_quote(sense.synset)}"'
    content = _relations("        <SenseRelation", sense.relations) if sense.relations else ""
    for example in sense.examples:
        content += _passage("        ", "Example", example)
    if sense.extra:
        attributes += _attributes(sense.extra)
        content += _carried("        ", sense.extra, "Count")
    return _element("      ", "ExternalSense" if sense.external else "Sense", attributes, content)


def _synset(synset: Synset) -> str:
    attributes, content = f' id="{_quote(synset.id)}"', ""
    if not synset.external:
        attributes += f' ili="{_quote(synset.ili)}"'
        if synset.pos:
            attributes += f' partOfSpeech="{_quote(synset.pos)}"'
        if synset.members:
            attributes += f' members="{_quote(" ".join(synset.members))}"'
    for definition in synset.definitions:
        content += _passage("      ", "Definition", definition)
    if synset.extra:
        attributes += _attributes(synset.extra)
        if "ILIDefinition" in synset.extra:
            content += _passage("      ", "ILIDefinition", synset.extra["ILIDefinition"])
    content += _relations("      <SynsetRelation", synset.relations)
    for example in synset.examples:
        content += _passage("      ", "Example", example)
    return _element("    ", "ExternalSynset" if synset.external else "Synset", attributes, content)


def _relations(start: str, relations: list[Relation]) -> str:
    text = ""
    for relation in relations:
        details = _attributes(relation.extra) if relation.extra else ""
        # A kind needs no quoting: it is one of WN-LMF's own by now.
        text += f'{start} relType="{relation.kind}" target="{_quote(relation.target)}"{details}/>\n'
    return text


def _carried(indent: str, extra: Extra, *tags: str) -> str:
    """The elements that ride in `extra` under these tags."""
    text = ""
    for tag in tags:
        for child in extra.get(tag, ()):
            if "text" in child:
                text += _passage(indent, tag, child)
            else:
                content = _carried(indent + "  ", child, "Pronunciation", "Tag")
                text += _element(
                    indent, "External" * ("external" in child) + tag, _attributes(child), content
                )
    return text


def _passage(indent: str, tag: str, passage: Extra) -> str:
    attributes = _attributes(passage) if len(passage) > 1 else ""
    return f"{indent}<{tag}{attributes}>{UNSAFE_IN_TEXT.sub(_escape, passage['text'])}</{tag}>\n"


def _element(indent: str, tag: str, attributes: str, content: str = "") -> str:
    return (
        f"{indent}<{tag}{attributes}>\n{content}{indent}</{tag}>\n"
        if content
        else f"{indent}<{tag}{attributes}/>\n"
    )


def _attributes(extra: Extra) -> str:
    return "".join(
        [
            f' {key}="{_quote(value)}"'
            for key, value in extra.items()
            if type(value) is str and key != "text"
        ]
    )


def _quote(value: str) -> str:
    return UNSAFE_IN_ATTRIBUTE.sub(_escape, value)


def _escape(match: re.Match[str]) -> str:
    return ESCAPES.get(match[0], " ")
