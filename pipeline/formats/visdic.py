"""VisDic and DEBVisDic XML, as in BalkaNet and the wordnets that followed it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pipeline.errors import InputError
from pipeline.files.member import Member
from pipeline.formats.base import Format, Reading
from pipeline.formats.common.builder import Builder, spaced
from pipeline.formats.common.glosses import add_passages
from pipeline.formats.common.mended_xml import elements
from pipeline.formats.common.names import pos_in_id, pos_named
from pipeline.messages import gettext as _
from pipeline.wordnet.records import Record, Synset

NO_WORD = ("", "_EMPTY_")


def recognises(member: Member) -> bool:
    return bool(re.search(r"<SYNSET[\s>]", member.start))


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    builder = Builder(reading, files[0].name)
    numbers: dict[str, int] = {}  # each sense's place among those of its word
    for member in files:
        for element in elements(member, reading, "SYNSET"):
            key = (element.findtext("ID") or element.get("id") or "").strip()
            if not key:
                raise InputError(
                    _(
                        "%(file)s, line %(line)s: this <SYNSET> has no <ID>. Give it one.",
                        file=member.name,
                        line=element.sourceline,
                    )
                )
            if key in builder.synsets:
                reading.report.add(_("Synsets that are listed twice, merged"), key)
            if not (pos := pos_named(element.findtext("POS") or "") or pos_in_id(key)):
                reading.report.add(_("Synsets without a known part of speech, marked “u”"), key)
            _fill(builder, builder.synset(key, pos or "u"), element, numbers)
            element.clear()
    for entry in builder.entries.values():
        entry.senses.sort(key=lambda sense: numbers.get(sense.id, len(numbers)))
    yield from builder.records()


def _fill(builder: Builder, synset: Synset, element: Any, numbers: dict[str, int]) -> None:
    notes = []
    for child in element:
        match child.tag:
            case "ID" | "POS":
                pass
            case "SYNONYM":
                for literal in child.iter("LITERAL"):
                    _add_word(builder, synset, literal, numbers)
            case "DEF":
                add_passages(synset, [_all_text(child)], [])
            case "USAGE" | "EXAMPLE":
                add_passages(synset, [], _all_text(child).split("|"))
            case "ILR" | "SR":
                builder.link(
                    synset, _type(child) or "other", _own_text(child) or child.get("link", "")
                )
            case "ELR" if _type(child) == "eq_synonym" and "dc:identifier" not in synset.extra:
                synset.extra["dc:identifier"] = _own_text(child)
            case "NL":
                if _own_text(child).lower() in ("yes", "true", "1"):
                    synset.extra["lexicalized"] = "false"
            case tag if text := _all_text(child):
                notes.append(f"{tag}: {text}")
    if notes:
        synset.extra["note"] = "; ".join(notes)


def _add_word(builder: Builder, synset: Synset, literal: Any, numbers: dict[str, int]) -> None:
    if _own_text(literal) in NO_WORD:
        return
    sense = builder.sense(spaced(_own_text(literal)), synset)
    if number := re.match(r"\s*(\d{1,4})", literal.get("sense") or literal.findtext("SENSE") or ""):
        numbers[sense.id] = int(number[1]) - 10_000  # before any sense without a number
    notes = [
        literal.get("lnote", ""),
        *(f"{part.tag}: {_all_text(part)}" for part in literal if part.tag != "SENSE"),
    ]
    if any(notes):
        sense.extra["note"] = "; ".join(filter(None, notes))


def _type(link: Any) -> str:
    return str(link.get("type") or link.findtext("TYPE") or "").strip()


def _own_text(element: Any) -> str:
    """The text outside the element's children: dialects put it before them or after."""
    return "".join([element.text or "", *(child.tail or "" for child in element)]).strip()


def _all_text(element: Any) -> str:
    return " ".join(" ".join(element.itertext()).split())


FORMATS = [Format("visdic", "VisDic XML", recognises=recognises, read=read)]
