"""Writing WN-LMF. Lines are put together as text: a tree would take several times as long."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import BinaryIO, cast

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.formats.common.lexicons import by_lexicon, extensions_folded
from pipeline.formats.lmf.schema import details_of
from pipeline.formats.lmf.validity import objections
from pipeline.formats.lmf.versions import chosen_version, fitted, needs_of
from pipeline.messages import gettext as _
from pipeline.wordnet.ids import valid_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Relation, Sense, Synset

Quoting = Callable[[str], str]

HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">
<LexicalResource xmlns:dc="{namespace}">
"""
OLD_DC_NAMESPACE = "http://purl.org/dc/elements/1.1/"
DC_NAMESPACE = "https://globalwordnet.github.io/schemas/dc/"
REQUIRED_OF_A_LEXICON = ("id", "label", "language", "email", "license", "version")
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
        raise InputError(_("There is no wordnet to write."))
    if any(lexicon.extends for lexicon in wordnet.lexicons):
        wordnet = Wordnet(extensions_folded(wordnet.records, report))
    details = details_of(wordnet.records)
    needs = needs_of(wordnet, details)
    version = version or chosen_version(wordnet, needs, report)
    if (fit := fitted(wordnet, version, needs, report)) is not wordnet:
        wordnet, details = fit, details_of(fit.records)
    faults = objections(wordnet, details, version)
    for cause, ids in faults.items():
        for id in ids:
            report.add(
                _("The file is not valid against its DTD, because of %(cause)s", cause=cause), id
            )
    namespace = OLD_DC_NAMESPACE if version == "1.0" else DC_NAMESPACE
    file.write(HEADER.format(version=version, namespace=namespace).encode())
    # Most of a file is ids, and valid ones need no quoting.
    parts = _lexicons(wordnet.records, version, _quote if faults else str)
    while batch := "".join(islice(parts, 1000)):
        file.write(batch.encode())
    file.write(b"</LexicalResource>\n")


def write_apart(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    """A zip archive with the lexicons in its first file, and each extension in another."""
    wholes = by_lexicon(records)
    if not wholes:
        raise InputError(_("There is no wordnet to write."))
    bases = [record for whole in wholes if not whole.lexicon.extends for record in whole.records()]
    parts = [bases, *(whole.records() for whole in wholes if whole.lexicon.extends)]
    packed = io.BytesIO()  # zipfile goes back to each header, which a compressed file cannot
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for number, part in enumerate(filter(None, parts), 1):
            with archive.open(f"{number:02}-{valid_id(part[0].id)}.xml", "w") as member:
                write(part, cast(BinaryIO, member), report)
    file.write(packed.getvalue())


def _lexicons(records: Iterable[Record], version: str, quoted: Quoting) -> Iterator[str]:
    end = ""
    for record in records:
        if isinstance(record, Entry):
            yield _entry(record, quoted)
        elif isinstance(record, Synset):
            yield _synset(record, quoted)
        else:
            tag = "LexiconExtension" if record.extends else "Lexicon"
            yield end + _lexicon_start(tag, record, version)
            end = _carried("    ", record.extra, "SyntacticBehaviour") + f"  </{tag}>\n"
    yield end


def _lexicon_start(tag: str, lexicon: Lexicon, version: str) -> str:
    required = {name: getattr(lexicon, name) for name in REQUIRED_OF_A_LEXICON}
    text = f"  <{tag}{_attributes(required | lexicon.extra)}>\n"
    dependencies = [("Requires", requirement) for requirement in lexicon.extra.get("Requires", ())]
    if lexicon.extends:
        base = {"ref": lexicon.extends, "version": "", **lexicon.extra.get("Extends", {})}
        dependencies.insert(0, ("Extends", base))
    reference = "id" if version < "1.4" else "ref"
    for element, attributes in dependencies:
        named = {reference if key == "ref" else key: value for key, value in attributes.items()}
        text += _element("    ", element, _attributes(named))
    return text


def _entry(entry: Entry, quoted: Quoting) -> str:
    extra = entry.extra
    attributes, content = "", ""
    if detail := extra.get("Lemma"):
        attributes = _attributes(detail)
        content = _carried("        ", detail, "Pronunciation", "Tag")
    if not entry.external:
        written = f' writtenForm="{_quote(entry.lemma)}" partOfSpeech="{quoted(entry.pos)}"'
        content = _element("      ", "Lemma", written + attributes, content)
    elif detail is not None:
        content = _element("      ", "ExternalLemma", "", content)
    attributes = f' id="{quoted(entry.id)}"'
    if extra:
        attributes += _attributes(extra)
        content += _carried("      ", extra, "Form")
    for sense in entry.senses:
        content += _sense(sense, quoted)
    if extra:
        content += _carried("      ", extra, "SyntacticBehaviour")
    tag = "ExternalLexicalEntry" if entry.external else "LexicalEntry"
    return _element("    ", tag, attributes, content)


def _sense(sense: Sense, quoted: Quoting) -> str:
    attributes, content = f' id="{quoted(sense.id)}"', ""
    if not sense.external:
        attributes += f' synset="{quoted(sense.synset)}"'
    if sense.relations:
        content += _relations("        <SenseRelation", sense.relations, quoted)
    for example in sense.examples:
        content += _passage("        ", "Example", example)
    if sense.extra:
        attributes += _attributes(sense.extra)
        content += _carried("        ", sense.extra, "Count")
    return _element("      ", "ExternalSense" if sense.external else "Sense", attributes, content)


def _synset(synset: Synset, quoted: Quoting) -> str:
    attributes, content = f' id="{quoted(synset.id)}"', ""
    if not synset.external:
        attributes += f' ili="{_quote(synset.ili)}"'
        if synset.pos:
            attributes += f' partOfSpeech="{quoted(synset.pos)}"'
        if synset.members:
            attributes += f' members="{quoted(" ".join(synset.members))}"'
    for definition in synset.definitions:
        content += _passage("      ", "Definition", definition)
    if synset.extra:
        attributes += _attributes(synset.extra)
        if "ILIDefinition" in synset.extra:
            content += _passage("      ", "ILIDefinition", synset.extra["ILIDefinition"])
    content += _relations("      <SynsetRelation", synset.relations, quoted)
    for example in synset.examples:
        content += _passage("      ", "Example", example)
    return _element("    ", "ExternalSynset" if synset.external else "Synset", attributes, content)


def _relations(start: str, relations: list[Relation], quoted: Quoting) -> str:
    """A kind needs no quoting: it is one of WN-LMF's own by now."""
    text = ""
    for link in relations:
        details = _attributes(link.extra) if link.extra else ""
        text += f'{start} relType="{link.kind}" target="{quoted(link.target)}"{details}/>\n'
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
                element = f"External{tag}" if "external" in child else tag
                text += _element(indent, element, _attributes(child), content)
    return text


def _passage(indent: str, tag: str, passage: Extra) -> str:
    attributes = _attributes(passage) if len(passage) > 1 else ""
    return f"{indent}<{tag}{attributes}>{UNSAFE_IN_TEXT.sub(_escape, passage['text'])}</{tag}>\n"


def _element(indent: str, tag: str, attributes: str, content: str = "") -> str:
    if not content:
        return f"{indent}<{tag}{attributes}/>\n"
    return f"{indent}<{tag}{attributes}>\n{content}{indent}</{tag}>\n"


def _attributes(extra: Extra) -> str:
    text = ""
    for name, value in extra.items():
        if isinstance(value, str) and name != "text":
            text += f' {name}="{_quote(value)}"'
    return text


def _quote(value: str) -> str:
    return UNSAFE_IN_ATTRIBUTE.sub(_escape, value)


def _escape(match: re.Match[str]) -> str:
    return ESCAPES.get(match[0], " ")
