"""The Open Multilingual Wordnet's .tab files: words, definitions and examples by Princeton offset.

They hold no relations.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import clean, read_lines
from pipeline.files.member import Member
from pipeline.files.places import line_namer
from pipeline.files.sheets import Line, sheets
from pipeline.formats.base import Format, Reading, Report
from pipeline.formats.common.builder import Builder, spaced
from pipeline.formats.common.lexicons import Whole, lemmas_by_synset, whole_lexicons
from pipeline.formats.common.names import pos_named, shortest_tag
from pipeline.formats.features import FEATURES
from pipeline.messages import gettext as _
from pipeline.wordnet.borrowing import offset_in, offset_of
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.offsets import princeton_version
from pipeline.wordnet.records import Record, Synset

WORD_LINE = re.compile(
    r"""(?im)^ *("?)[^\s,;]+-[a-z](?:-\d+)?"? *([\t;,]) *"?(?:[\w-]+:)?(?:lemma|def|exe)"? *\2"""
)
# The African Wordnet numbers the synsets that it has added beside one of Princeton's.
KEY = re.compile(r"(?P<stem>.+)-(?P<pos>[A-Za-z])(?P<suffix>-\d+)?")
KIND = re.compile(r"(?:(?!lemma:)(?P<language>[\w-]+):)?(?P<kind>.*)", re.DOTALL)
QUOTED_BY_EXCEL = re.compile(r'"((?=.*(?:,|"")).*)"')
GAPS = ("GAP!", "PSEUDOGAP!")
HELD = ("definitions", "further_definitions", "synset_examples", "member_order")


def recognises(member: Member) -> bool:
    return bool(WORD_LINE.search(member.start))


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    """Each language makes one lexicon, whichever files its lines are in."""
    builders: dict[str, Builder] = {}

    def builder_of(language: str, member: Member) -> Builder:
        if language not in builders:
            id = f"{reading.name}-{language}" if builders else ""
            builders[language] = Builder(reading, member.name, language, id, id_prefix=id)
        return builders[language]

    for member in files:
        header, rows = _header_and_rows(member)
        label, code, url, license = [clean(cell) for cell in (*header, "", "", "", "")[:4]]
        languages = Counter(_language_of(cells) for _, cells in rows)
        commonest = next((language for language, _ in languages.most_common() if language), "")
        own = shortest_tag(code) or commonest or reading.language
        is_new = own not in builders
        lexicon = builder_of(own, member).lexicon
        if is_new:
            lexicon.label = label.lstrip("# ") or lexicon.label
            lexicon.license = license
            lexicon.extra = {"url": url} if url else {}
        # A header may name the language otherwise than its lines do: nor and nob.
        same = {"", own} if own in languages else {"", commonest}
        name_line = line_namer(member.name)
        for number, cells in rows:
            place = name_line(number)
            if (language := _language_of(cells)) in same:
                _add(builders[own], cells, place)
            elif _kind_of(cells) in ("def", "exe"):
                _add(builders[own], cells, place, language)
            else:
                reading.report.add(
                    _("Lines in another language (%(language)s), kept apart", language=language),
                    place,
                )
                _add(builder_of(language, member), cells, place)
    for number, builder in enumerate(builders.values()):
        if builder.entries or number == 0:
            yield from builder.records()


def _header_and_rows(member: Member) -> tuple[list[str], list[Line]]:
    lines = list(islice((line for line in _lines(member) if any(line[1])), limits.TABLE_ROWS + 1))
    if len(lines) > limits.TABLE_ROWS:
        raise InputError(
            _(
                "%(file)s has more than %(most)s lines. Split it.",
                file=member.name,
                most=f"{limits.TABLE_ROWS:,}",
            )
        )
    headers = (cells for _, cells in lines if cells[0].startswith("#") and any(cells[1:]))
    return next(headers, []), [line for line in lines if not line[1][0].startswith("#")]


def _language_of(cells: list[str]) -> str:
    return shortest_tag(KIND.sub(r"\g<language>", "".join(cells[1:2]).lower(), count=1))


def _kind_of(cells: list[str]) -> str:
    return KIND.sub(r"\g<kind>", "".join(cells[1:2]).lower(), count=1)


def _lines(member: Member) -> Iterator[Line]:
    """The format has no quoting, but a file that has been through a spreadsheet may."""
    found = WORD_LINE.search(member.start)
    if found and (found[1] or found[2] != "\t"):
        for number, cells in next(
            sheet for sheet in sheets(member) if sheet.separator == found[2]
        ).lines():
            yield number, cells[0].split("\t") + cells[1:] if cells[0].startswith("#") else cells
        return
    for number, line in enumerate(read_lines(member), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        yield (
            number,
            [m[1].replace('""', '"') if (m := QUOTED_BY_EXCEL.fullmatch(c)) else c for c in cells],
        )


def _add(builder: Builder, cells: list[str], place: str, language: str = "") -> None:
    """`language` is that of a definition or example that is not in the lexicon's."""
    report, key = builder.report, KEY.fullmatch(cells[0])
    pos = word_class(pos_named(key["pos"])) if key else ""
    if not key or not pos or len(cells) < 2:
        if not builder.synsets:
            return report.add(_("Lines above the data, left out"), place)
        raise InputError(
            _(
                "%(place)s: a line needs an offset such as 02667379-n, a kind and a value, "
                "with tabs between.",
                place=place,
            )
        )
    kind = _kind_of(cells)
    values = [value for cell in cells[2:] if (value := clean(cell).strip())]
    if not values:
        return report.add(_("Lines without a value, left out"), place)
    name = f"{key['stem']}-{pos}"
    if key["suffix"]:
        report.add(
            _(
                "Lines with a number after the offset, kept in synsets that match "
                "none of Princeton's"
            ),
            f"{cells[0]} ({place})",
        )
        name = f"{key['stem']}.{key['suffix'][1:]}-{pos}"
    synset = builder.synset(name, pos)
    if kind == "lemma" and values[0] in GAPS:
        synset.extra["lexicalized"] = "false"
        report.add(_("Lexical gaps, kept as synsets without words"), cells[0])
    elif kind == "lemma":
        builder.sense(spaced(values[0]), synset)
    elif kind in ("def", "exe"):
        text = " ".join(values[1:] if values[0].isdecimal() and values[1:] else values)
        passages = synset.definitions if kind == "def" else synset.examples
        passages.append({"text": text, "language": language} if language else {"text": text})
        passages.sort(key=lambda passage: "language" in passage)  # the first is the gloss
    elif kind in ("count", "pron") and len(values) > 1:
        _add_detail(builder, synset, kind, values, place)
    elif kind.startswith("lemma:") and builder.senses:
        lemma = next(reversed(builder.senses))[0]  # Arabic roots and plurals follow their word
        _add_form(builder, lemma, synset, values[0], clean(kind.removeprefix("lemma:")))
    else:
        report.add(_("Lines of other kinds, left out"), f"{kind[:40]} ({place})")
    return None


def _add_detail(builder: Builder, synset: Synset, kind: str, values: list[str], place: str) -> None:
    """A line names the word, then gives its count or its pronunciation."""
    lemma, text = " ".join(spaced(values[0]).split()), values[1]
    sense = builder.senses.get((lemma, synset.id))
    if not sense or (kind == "count" and not text.isdecimal()):
        builder.report.add(_("Counts and pronunciations that fit no word above, left out"), place)
        return
    if kind == "count":
        details = sense.extra.setdefault("Count", [])
    else:
        written = builder.entries[lemma, synset.pos].extra.setdefault("Lemma", {})
        details = written.setdefault("Pronunciation", [])
    if {"text": text} not in details:  # each sense of a word repeats its pronunciation
        details.append({"text": text})
    if values[2:]:
        builder.report.add(_("Further columns of counts and pronunciations, left out"), place)


def _add_form(builder: Builder, lemma: str, synset: Synset, text: str, category: str) -> None:
    if (lemma, synset.id) not in builder.senses:
        builder.report.add(_("Forms that follow no word, left out"), text)
        return
    forms = builder.entries[lemma, synset.pos].extra.setdefault("Form", [])
    form = {"writtenForm": text, "Tag": [{"category": "form", "text": category}]}
    if form not in forms[-20:]:  # each sense of the word repeats them
        forms.append(form)


def write(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    wholes = whole_lexicons(records, report)
    lexicon = wholes[0].lexicon
    code = _code_of(lexicon.language)
    kept = [whole for whole in wholes if whole.lexicon.language == lexicon.language]
    for whole in wholes:
        if whole.lexicon.language != lexicon.language:
            report.add(
                _("An OMW .tab file holds one language; lexicons in others, left out"),
                whole.lexicon.id,
            )
    synsets = [synset for whole in kept for synset in whole.synsets]
    lemmas = lemmas_by_synset((entry for whole in kept for entry in whole.entries), synsets)
    rows = [[f"# {lexicon.label}", code, lexicon.extra.get("url", ""), lexicon.license]]
    for synset, key in zip(synsets, _keys(kept, report), strict=True):
        words = lemmas.get(synset.id, [])
        if not words and synset.extra.get("lexicalized") == "false":
            words = [GAPS[0]]
        for lemma in (lemma for lemma in words if spaced(lemma) != lemma):
            report.add(_("Words with an underscore, which in OMW .tab stands for a space"), lemma)
        rows += [[key, f"{code}:lemma", lemma] for lemma in words]
        for kind, passages in ("def", synset.definitions), ("exe", synset.examples):
            for at, passage in enumerate(passages):
                language = _code_of(passage["language"]) if "language" in passage else code
                rows.append([key, f"{language}:{kind}", str(at), passage["text"]])
        if not (words or synset.definitions or synset.examples):
            report.add(_("OMW .tab cannot hold synsets without words or text"), synset.id)
    file.writelines(
        ("\t".join(" ".join(clean(cell).split()) for cell in row) + "\n").encode() for row in rows
    )


def _code_of(language: str) -> str:
    import langcodes

    try:
        return langcodes.Language.get(language).to_alpha3()
    except (LookupError, ValueError):
        return "und"


def _keys(wholes: list[Whole], report: Report) -> Iterator[str]:
    """An offset of another version than 3.0 has that version in front, as in ENG31-07608339-n."""
    taken: set[str] = set()
    for whole in wholes:
        version = princeton_version(whole.lexicon, whole.synsets).replace(".", "")
        for synset in whole.synsets:
            key = offset_of(synset)
            # A dc:identifier that only repeats the id is no better evidence than the id.
            if version != "30" and key[:1].isdigit() and key == offset_in(synset.id):
                key = f"ENG{version}-{key}"
            if not key[:1].isdigit() or key in taken:
                report.add(
                    _("Synsets without a WordNet 3.0 offset, under ids that OMW will not know"),
                    synset.id,
                )
            if not key or key in taken:
                ending = f"-{word_class(synset.pos) or 'u'}"
                key = synset.id.removesuffix(ending) + ending
                key = f"{synset.id}.{len(taken)}{ending}" if key in taken else key
            taken.add(key)
            yield key


FORMATS = [
    Format(
        "tab",
        "OMW .tab",
        (".tab",),
        recognises,
        read,
        write,
        tuple(f for f in FEATURES if f not in HELD),
    )
]
