"""LIFT, which FieldWorks, WeSay and The Combine export."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pipeline.dictionaries.languages import same_language
from pipeline.dictionaries.records import Options, WrittenSense
from pipeline.dictionaries.wording import one_line, unjoined
from pipeline.errors import InputError
from pipeline.files.decoding import CHUNK, open_text
from pipeline.files.member import Member
from pipeline.files.places import LineNamer, line_namer
from pipeline.messages import gettext as _

LABEL = "FieldWorks LIFT"
ROOT = re.compile(r"\s*(?:<[?!][^<]*>\s*)*<lift[\s>]")
AFFIX = re.compile(r"fix$|clitic$")


def recognises(member: Member) -> bool:
    return bool(ROOT.match(member.start))


def read(files: Sequence[Member], options: Options) -> Iterator[WrittenSense]:
    for member in files:
        name_line = line_namer(member.name)
        for entry in _entries(member):
            if not entry.get("dateDeleted"):
                yield from _senses(entry, name_line, options)


def _entries(member: Member) -> Iterator[Any]:
    from lxml import etree

    settings: dict[str, Any] = {"resolve_entities": False, "no_network": True}
    parser: Any = etree.XMLPullParser(tag="entry", encoding="utf-8", **settings)
    try:
        with open_text(member) as text:
            while chunk := text.read(CHUNK):
                parser.feed(chunk.encode())
                for _event, entry in parser.read_events():
                    yield entry
                    entry.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            _(
                "%(file)s, line %(line)s is not well-formed XML: %(cause)s. "
                "Export the dictionary again.",
                file=member.name,
                line=error.lineno,
                cause=one_line(error.msg),
            )
        ) from error


def _senses(entry: Any, name_line: LineNamer, options: Options) -> Iterator[WrittenSense]:
    forms = entry.findall("citation/form") + entry.findall("lexical-unit/form")
    forms = [form for form in forms if _text(form)]
    if not forms:
        options.report.add(
            _("Entries without a headword, left out"), _("line %(line)s", line=entry.sourceline)
        )
        return
    spelt = [form for form in forms if "fonipa" not in form.get("lang", "")] or forms
    ours = [form for form in spelt if same_language(form.get("lang", ""), options.language)]
    headword = (ours or spelt)[0]
    language = headword.get("lang", "")
    from_pivot = same_language(language, options.pivot_language) and not ours
    other = options.language if from_pivot else options.pivot_language
    traits = entry.findall("trait[@name='morph-type']")
    affix = next((t.get("value") for t in traits if AFFIX.search(t.get("value", ""))), "")

    for sense in entry.iter("sense", "subsense"):
        glosses = _in_language(sense, "gloss", other) + _in_language(sense, "reversal/form", other)
        scientific_names = sense.findall("field[@type='scientific-name']/form")
        domains = [
            trait.get("value", "")
            for trait in sense.findall("trait")
            if trait.get("name", "").lower().startswith("semantic")
        ]
        yield WrittenSense(
            name_line(sense.sourceline),
            _text(headword),
            affix or _word_class(sense),
            language,
            equivalents=[*map(unjoined, glosses), *map(_text, scientific_names)],
            definition="; ".join(_in_language(sense, "definition/form", other)),
            own_definition="; ".join(_in_language(sense, "definition/form", language)),
            examples=_in_language(sense, "example/form", language),
            domains=domains,
        )


def _word_class(sense: Any) -> str:
    """A subsense that states none has its sense's."""
    for holder in (sense, *sense.iterancestors("sense", "subsense")):
        if (info := holder.find("grammatical-info")) is not None:
            return info.get("value", "")
    return ""


def _in_language(element: Any, path: str, language: str) -> list[str]:
    return [
        _text(form)
        for form in element.findall(path)
        if form.get("lang") == language or same_language(form.get("lang", ""), language)
    ]


def _text(form: Any) -> str:
    text = form.find("text")
    return "".join((form if text is None else text).itertext()).strip()
