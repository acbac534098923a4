"""Toolbox and Shoebox dictionaries with the markers of MDF, and FieldWorks' export of them."""

import re
from collections.abc import Iterator, Sequence

from pipeline.dictionaries.languages import same_language
from pipeline.dictionaries.records import Options, WrittenSense
from pipeline.dictionaries.wording import unjoined
from pipeline.files.markers import Field, read_fields
from pipeline.files.member import Member
from pipeline.files.places import LineNamer, line_namer

LABEL = "Toolbox"
HEADWORD = re.compile(r"(?mi)^[ \t]*\\lx(_\S+)?[ \t]")
# Character styles within a field: |i{word}, |bword|r, fv:word.
STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\|[bir]|\bf[vnrs]:")
ENGLISH = {"ge": "gloss", "re": "gloss", "de": "definition"}
NATIONAL = {"gn": "gloss", "rn": "gloss", "dn": "definition"}
ROLES = {
    "lx": "headword",
    "se": "headword",
    "lc": "citation form",
    "ps": "word class",
    "sn": "sense",
    "dv": "own definition",
    "sc": "scientific name",
    "xv": "example",
    "sd": "domain",
    "th": "domain",
}


def recognises(member: Member) -> bool:
    return bool(HEADWORD.search(member.start))


def read(files: Sequence[Member], options: Options) -> Iterator[WrittenSense]:
    for member in files:
        name_line = line_namer(member.name)
        entry: list[tuple[str, Field]] = []
        for field in read_fields(member):
            role = _role(field.marker.lower(), options)
            if role == "headword":
                yield from _senses(entry, name_line)
                entry = [(role, field)]
            elif role and entry:
                entry.append((role, field))
        yield from _senses(entry, name_line)


def _role(marker: str, options: Options) -> str:
    """FieldWorks names the language in the marker: \\g_Eng, \\d_fr, \\lx_apy."""
    name, _, language = marker.partition("_")
    if language and name in ("g", "d", "ge", "de"):
        if same_language(language, options.pivot_language):
            return "gloss" if name.startswith("g") else "definition"
        return ""
    meanings = ENGLISH if same_language(options.pivot_language, "en") else NATIONAL
    return ROLES.get(name) or meanings.get(name, "")


def _senses(entry: list[tuple[str, Field]], name_line: LineNamer) -> list[WrittenSense]:
    """A sense begins at its number, or at a further word class. Either may come first."""
    if not entry:
        return []
    head = entry[0][1]
    citation_forms = [field.text for role, field in entry if role == "citation form"]
    headword = next(filter(None, citation_forms), head.text)
    senses = [WrittenSense(name_line(head.line), headword)]
    for role, field in entry[1:]:
        sense = senses[-1]
        has_meaning = sense.equivalents or sense.definition or sense.own_definition
        if has_meaning and (role == "sense" or (role == "word class" and sense.word_class)):
            sense = WrittenSense(name_line(field.line), headword, sense.word_class)
            senses.append(sense)
        if text := STYLE.sub(lambda style: style[1] or "", field.text):
            _fill(sense, role, text)
    return senses


def _fill(sense: WrittenSense, role: str, text: str) -> None:
    match role:
        case "word class":
            sense.word_class = text
        case "gloss":
            sense.equivalents.append(unjoined(text))
        case "scientific name":
            sense.equivalents.append(text)
        case "definition":
            sense.definition = "; ".join(filter(None, [sense.definition, text]))
        case "own definition":
            sense.own_definition = "; ".join(filter(None, [sense.own_definition, text]))
        case "example":
            sense.examples.append(text)
        case "domain":
            sense.domains += text.split(";")
