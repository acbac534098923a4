"""The Open Multilingual Wordnet's .tab files: words, definitions and examples by Princeton offset, and no relations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import clean, read_lines
from pipeline.files.member import Member
from pipeline.files.sheets import Line, sheets
from pipeline.formats.base import Format, Reading, Report
from pipeline.formats.common.builder import Builder, spaced
from pipeline.formats.common.glosses import add_passages
from pipeline.formats.common.lexicons import lemmas_by_synset, whole_lexicons
from pipeline.formats.common.names import language_tag, pos_named
from pipeline.formats.features import FEATURES
from pipeline.wordnet.borrowing import offset_of
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.records import Record, Synset

WORD_LINE = re.compile(
    r"""(?im)^ *("?)[^\s,;]+-[a-z]"? *([\t;,]) *"?(?:[\w-]+:)?(?:lemma|def|exe)"? *\2"""
)
KIND = re.compile(r"(?:(?!lemma:)([\w-]+):)?(.*)", re.DOTALL)
QUOTED_BY_EXCEL = re.compile(r'"((?=.*(?:,|"")).*)"')
GAPS = ("GAP!", "PSEUDOGAP!")
HELD = ("definitions", "further_definitions", "synset_examples", "member_order")


def recognises(member: Member) -> bool:
    return bool(WORD_LINE.search(member.start))


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    """Files of one language make one lexicon."""
    builders: dict[str, Builder] = {}
    for member in files:
        lines = list(
            islice((line for line in _lines(member) if any(line[1])), limits.TABLE_ROWS + 1)
        )
        if len(lines) > limits.TABLE_ROWS:
            raise InputError(f"{member.name} has more than {limits.TABLE_ROWS:,} lines. Split it.")
        rows = [(number, cells) for number, cells in lines if not cells[0].startswith("#")]
        header = next(
            (cells for _, cells in lines if cells[0].startswith("#") and any(cells[1:])), []
        )
        label, code, url, license = [clean(cell) for cell in (*header, "", "", "", "")[:4]]
        prefix = next(
            (cells[1].split(":")[0] for _, cells in rows if ":lemma" in "".join(cells[1:2])), ""
        )
        language = language_tag(code or prefix) or reading.language
        if language not in builders:
            builder = builders[language] = Builder(
                reading, member.name, language, f"{reading.name}-{language}" * bool(builders)
            )
            builder.lexicon.label, builder.lexicon.license = (
                label.lstrip("# ") or builder.lexicon.label,
                license,
            )
            builder.lexicon.extra = {"url": url} if url else {}
        for number, cells in rows:
            _add(builders[language], cells, f"{member.name}, line {number}")
    for builder in builders.values():
        yield from builder.records()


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


def _add(builder: Builder, cells: list[str], place: str) -> None:
    pos = word_class(pos_named(cells[0][-1])) if cells[0][-2:-1] == "-" else ""
    if not pos or len(cells) < 2:
        if not builder.synsets:
            return builder.report.add("Lines above the data, left out", place)
        raise InputError(
            f"{place}: a line needs an offset such as 02667379-n, a kind and a value, with tabs between."
        )
    kind = KIND.sub(r"\2", cells[1].lower(), count=1)
    values = [value for cell in cells[2:] if (value := clean(cell).strip())]
    if not values:
        return builder.report.add("Lines without a value, left out", place)
    synset = builder.synset(cells[0][:-1] + pos, pos)
    if kind == "lemma" and values[0] in GAPS:
        synset.extra["lexicalized"] = "false"
        builder.report.add("Lexical gaps, kept as synsets without words", cells[0])
    elif kind == "lemma":
        builder.sense(spaced(values[0]), synset)
    elif kind in ("def", "exe"):
        text = " ".join(values[1:] if values[0].isdecimal() and values[1:] else values)
        add_passages(synset, [text] * (kind == "def"), [text] * (kind == "exe"))
    elif (
        kind.startswith("lemma:") and builder.senses
    ):  # Arabic roots and broken plurals follow their word
        lemma, _ = next(reversed(builder.senses))
        _add_form(builder, lemma, synset, values[0], clean(kind.removeprefix("lemma:")))
    else:
        builder.report.add("Lines of other kinds, left out", f"{kind[:40]} ({place})")
    return None


def _add_form(builder: Builder, lemma: str, synset: Synset, text: str, category: str) -> None:
    if (lemma, synset.id) not in builder.senses:
        builder.report.add("Forms that follow no word, left out", text)
        return
    forms = builder.entries[lemma, synset.pos].extra.setdefault("Form", [])
    form = {"writtenForm": text, "Tag": [{"category": "form", "text": category}]}
    if form not in forms[-20:]:  # each sense of the word repeats them
        forms.append(form)


def write(records: Iterable[Record], file: BinaryIO, report: Report) -> None:
    import langcodes

    wholes = whole_lexicons(records, report)
    lexicon = wholes[0].lexicon
    try:
        code = langcodes.Language.get(lexicon.language).to_alpha3()
    except (LookupError, ValueError):
        code = "und"
    kept = [whole for whole in wholes if whole.lexicon.language == lexicon.language]
    for whole in wholes:
        if whole.lexicon.language != lexicon.language:
            report.add(
                "An OMW .tab file holds one language; lexicons in others, left out",
                whole.lexicon.id,
            )
    synsets = [synset for whole in kept for synset in whole.synsets]
    lemmas = lemmas_by_synset((entry for whole in kept for entry in whole.entries), synsets)
    rows = [[f"# {lexicon.label}", code, lexicon.extra.get("url", ""), lexicon.license]]
    for synset, key in zip(synsets, _keys(synsets, report), strict=True):
        words = lemmas.get(synset.id) or [GAPS[0]] * (synset.extra.get("lexicalized") == "false")
        for lemma in (lemma for lemma in words if spaced(lemma) != lemma):
            report.add("Words with an underscore, which in OMW .tab stands for a space", lemma)
        rows += [[key, f"{code}:lemma", lemma] for lemma in words]
        for kind, passages in ("def", synset.definitions), ("exe", synset.examples):
            rows += [
                [key, f"{code}:{kind}", str(at), passage["text"]]
                for at, passage in enumerate(passages)
            ]
        if not (words or synset.definitions or synset.examples):
            report.add("OMW .tab cannot hold synsets without words or text", synset.id)
    file.writelines(
        ("\t".join(" ".join(clean(cell).split()) for cell in row) + "\n").encode() for row in rows
    )


def _keys(synsets: list[Synset], report: Report) -> Iterator[str]:
    taken: set[str] = set()
    for synset in synsets:
        key = offset_of(synset)
        if not key[:1].isdigit() or key in taken:  # an offset of another version has a prefix
            report.add(
                "Synsets without a WordNet 3.0 offset, written under ids that OMW will not know",
                synset.id,
            )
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
