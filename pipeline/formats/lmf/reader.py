"""Reading WN-LMF as a stream. Expat names the line of every element, and fetches nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn
from xml.parsers import expat

from pipeline.errors import InputError
from pipeline.files.decoding import CHUNK, open_text
from pipeline.files.member import Member
from pipeline.formats.base import Reading
from pipeline.formats.lmf.elements import Attributes, Elements, Grammar, NotAllowed
from pipeline.limits import LINE_CHARACTERS
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.records import Record

# No attributes of WN-LMF, and in a record's `extra` they would pass for something else.
RESERVED = {
    "text",
    "external",
    "layout",
    "Lemma",
    "Form",
    "Tag",
    "Pronunciation",
    "Count",
    "ILIDefinition",
    "SyntacticBehaviour",
    "Requires",
    "Extends",
}
CAUSES = {
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        gettext_noop("a bare & or < (write &amp; or &lt;), a stray quote or a control character")
    ),
    expat.errors.XML_ERROR_TAG_MISMATCH: gettext_noop(
        "a closing tag does not match the element that is open"
    ),
}


def recognises(member: Member) -> bool:
    head = member.start
    is_kyotos = "<GlobalInformation" in head
    return bool(re.search(r"<(!DOCTYPE\s+)?LexicalResource\b", head)) and not is_kyotos


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    for member in files:
        parser = Parser(member.name, reading.language)
        stage = _("Reading %(file)s", file=member.name)
        with open_text(member) as text:
            chunk = text.read(CHUNK)
            chunk = chunk.lstrip() if chunk.lstrip().startswith("<?xml") else chunk
            while chunk:
                reading.progress(stage, member.share_read(), 1)
                yield from parser.feed(chunk)
                chunk = text.read(CHUNK)
        yield from parser.feed("")


class Parser(Elements):
    def __init__(self, name: str, language: str) -> None:
        super().__init__(expat.ParserCreate(), language)
        self.name = name
        self.since_a_record = 0
        self.stack: list[tuple[Any, Grammar]] = [(None, self.grammar())]
        self.expat.buffer_text = True
        self.expat.StartElementHandler = self.start
        self.expat.EndElementHandler = self.end
        self.expat.StartDoctypeDeclHandler = self.doctype
        self.expat.SkippedEntityHandler = self.unknown_entity
        self.expat.ExternalEntityRefHandler = lambda *_entity: self.refuse(
            _("an entity refers to another file")
        )

    def feed(self, chunk: str) -> list[Record]:
        """The records that this chunk completes. The empty chunk ends the file."""
        try:
            self.expat.Parse(chunk, not chunk)
        except NotAllowed as error:
            self.refuse(str(error))
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            cause = _(CAUSES.get(cause, cause))
            cause = cause if chunk else _("the file ends too early, so it may be cut short")
            self.refuse(
                _(
                    "this is not well-formed XML: %(cause)s (column %(column)s)",
                    cause=cause,
                    column=error.offset + 1,
                )
            )
        complete = len(self.records) - bool(chunk)  # the last may still be open
        records, self.records = self.records[:complete], self.records[complete:]
        self.since_a_record = 0 if records else self.since_a_record + len(chunk)
        if self.since_a_record > LINE_CHARACTERS:
            self.refuse(
                _(
                    "one entry, synset or comment is longer than %(most)s characters",
                    most=f"{LINE_CHARACTERS:,}",
                )
            )
        return records

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(
            _(
                "%(file)s, line %(line)s: %(cause)s. Correct it and import again.",
                file=self.name,
                line=self.expat.CurrentLineNumber,
                cause=cause,
            )
        )

    def start(self, tag: str, attributes: Attributes) -> None:
        parent, grammar = self.stack[-1]
        if not RESERVED.isdisjoint(attributes):
            name = min(RESERVED.intersection(attributes))
            self.refuse(_("<%(tag)s> has no attribute %(name)s in WN-LMF", tag=tag, name=name))
        try:
            opener, children = grammar[tag]
            self.stack.append((opener(parent, attributes), children))
        except KeyError as missing:
            if tag in grammar:
                self.refuse(
                    _("<%(tag)s> lacks its %(name)s attribute", tag=tag, name=missing.args[0])
                )
            expected = ", ".join(f"<{child}>" for child in grammar) or _("no element")
            self.refuse(
                _(
                    "WN-LMF has no <%(tag)s> here; it allows %(expected)s",
                    tag=tag,
                    expected=expected,
                )
            )

    def end(self, tag: str) -> None:
        node = self.stack.pop()[0]
        if self.expat.CharacterDataHandler:
            self.expat.CharacterDataHandler = None
            node["text"] = "".join(self.text)
        elif tag == "LexicalEntry":
            if "Lemma" not in node.extra:
                self.refuse(_("the entry %(id)s has no <Lemma>", id=node.id))
            if not node.extra["Lemma"]:
                del node.extra["Lemma"]

    def doctype(self, name: str, system_id: str | None, *_: object) -> None:
        if match := re.search(r"(\d+\.\d+)\.dtd", system_id or ""):
            self.version = min(max(match[1], "1.0"), "1.4")

    def unknown_entity(self, name: str, *_details: object) -> None:
        self.refuse(_("&%(name)s; is not defined in XML; write the character itself", name=name))
