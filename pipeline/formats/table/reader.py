"""Rows to synsets.

Rows with one id are one synset. Without ids, so are rows with the same words and definition.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from pipeline.dictionaries import word_classes
from pipeline.errors import InputError
from pipeline.files.decoding import clean
from pipeline.files.member import Member
from pipeline.files.tables import heading_key
from pipeline.files.totals import is_totals
from pipeline.formats.base import Reading
from pipeline.formats.common.builder import Builder
from pipeline.formats.common.glosses import add_passages
from pipeline.formats.common.names import POS_NAMES, pos_in_id, pos_named, shortest_tag
from pipeline.formats.table.cells import split_cell
from pipeline.formats.table.columns import Mapped, mapped_tables
from pipeline.messages import gettext as _
from pipeline.text.normalise import normalise
from pipeline.wordnet.records import Record, Synset
from pipeline.wordnet.relations import SYNSET_RELATIONS

NOTHING = {"-", "–", "—", "n/a", "#n/a", "null", "none"}  # as typed for "no hypernym"


@dataclass
class _Row:
    place: str
    cells: dict[str, list[str]]  # by role, the empty ones left out

    def one(self, role: str) -> str:
        return self.cells.get(role, [""])[0]


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    rows = [row for mapped in _usable(files, reading) for row in _rows(mapped, reading)]
    language = next((shortest_tag(row.one("language")) for row in rows if row.one("language")), "")
    wordnet = _Wordnet(Builder(reading, files[0].name, language), rows)
    for row, synset in [(row, wordnet.add(row)) for row in rows]:
        wordnet.link(row, synset)
    for synset in wordnet.builder.synsets.values():
        if not synset.members:
            reading.report.add(_("Rows with an id but no word, kept as empty synsets"), synset.id)
    yield from wordnet.builder.records()


def _chosen_sheets(member: Member, tables: list[Mapped], reading: Reading) -> list[Mapped]:
    """A second sheet is as often a draft or a list of rejects as more of the wordnet."""
    if len(tables) < 2:
        return tables
    by_title = {mapped.table.sheet.title.casefold(): mapped for mapped in tables}
    titles = ", ".join(f"“{mapped.table.sheet.title}”" for mapped in tables)
    if not reading.sheets:
        if sum(bool({"lemmas", "id"} & set(roles.values())) for _, roles in tables) < 2:
            return tables
        raise InputError(
            _(
                "%(file)s has several sheets: %(titles)s. "
                "Say which of them hold the wordnet, with --sheet TITLE for each.",
                file=member.name,
                titles=titles,
            )
        )
    chosen = {title.casefold() for title in reading.sheets}
    if unknown := chosen - by_title.keys():
        raise InputError(
            _(
                "%(file)s has no sheet “%(title)s”. Its sheets are %(titles)s.",
                file=member.name,
                title=min(unknown),
                titles=titles,
            )
        )
    return [mapped for title, mapped in by_title.items() if title in chosen]


def _usable(files: Sequence[Member], reading: Reading) -> list[Mapped]:
    tables: list[Mapped] = []
    headings: dict[str, str] = {}
    for member in files:
        found = mapped_tables(member, reading.columns)
        headings |= {heading_key(heading): heading for _, roles in found for heading in roles}
        tables += _chosen_sheets(member, found, reading)
    for heading in reading.columns or ():
        if heading_key(heading) not in headings:
            raise InputError(
                _(
                    "No column is headed “%(heading)s”. The headings are: %(names)s.",
                    heading=heading,
                    names=", ".join(headings.values()),
                )
            )
    if not any("lemmas" in roles.values() for _, roles in tables):
        if tables and sorted(tables[0].roles.values()) == ["id", "ili"]:
            raise InputError(
                _(
                    "%(file)s maps offsets to interlingual ids and has no words, so it is not a "
                    "wordnet. Give it as the ILI map when you set a pivot (set_pivot --ili-map).",
                    file=files[0].name,
                )
            )
        raise InputError(
            _(
                "No column of %(file)s is known to hold the words. Head it “lemma” (others may be "
                "headed id, pos, definition, example, hypernym and ili), or say which column is "
                "which: in the browser, or with --column HEADING=lemmas. "
                'If the first row is no header, give --column "Column 1=lemmas".',
                file=files[0].name,
            )
        )
    usable = []
    for table, roles in tables:
        if not {"lemmas", "id"} & set(roles.values()):
            reading.report.add(_("Sheets without words or ids, left out"), table.sheet.name)
            continue
        table.columns = {heading: at for heading, at in table.columns.items() if roles[heading]}
        usable.append(Mapped(table, {heading: roles[heading] for heading in table.columns}))
        if not any(table.header) and reading.columns is None:
            guessed = ", ".join(
                _("%(heading)s as %(role)s", heading=heading.lower(), role=role)
                for heading, role in roles.items()
                if role
            )
            reading.report.note(
                _(
                    "%(sheet)s has no header, and was read with %(guessed)s.",
                    sheet=table.sheet.name,
                    guessed=guessed,
                )
            )
        for heading in (heading for heading, role in roles.items() if not role):
            reading.report.add(_("Columns not read"), clean(heading[:40]))
    if len(usable) > 1:
        reading.report.add(_("Sheets joined into one wordnet"), count=len(usable))
    return usable


def _rows(mapped: Mapped, reading: Reading) -> list[_Row]:
    rows = []
    for row in mapped.table.rows():
        cells = defaultdict(list)
        for heading, role in mapped.roles.items():
            if cell := clean(row[heading]).strip():
                cells[role].append(cell)
        if cells:
            rows.append(_Row(row.place, dict(cells)))
    while rows and is_totals(rows[-1].cells, [row.cells for row in rows[:-1]]):
        reading.report.add(_("Rows of totals, left out"), rows.pop().place)
    return rows


def _known_pos(typed: str) -> str | None:
    """Empty where none is stated, and None for a word class that wordnets lack."""
    return pos_named(typed) or word_classes.part_of_speech(typed)


def _is_misspelt(typed: str) -> bool:
    names = [name for name in POS_NAMES.values() if abs(len(name) - len(typed)) < 2]
    return bool(get_close_matches(typed.lower(), names, cutoff=0.75))  # one letter in four


def _whole_number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if number.is_integer() and number < 1e15 else None


class _Wordnet:
    def __init__(self, builder: Builder, rows: list[_Row]) -> None:
        self.builder, self.report = builder, builder.report
        self.has_ids = any("id" in row.cells for row in rows)
        # Where a column divides its words by semicolons, a comma is part of a word.
        self.at_commas = all(
            len(split_cell(cell, False)) < 2 for row in rows for cell in row.cells.get("lemmas", ())
        )
        self.stated_pos = {
            row.one("id"): row.one("pos") for row in rows if row.one("id") and row.one("pos")
        }
        self.has_known_pos = any(_known_pos(row.one("pos")) for row in rows)
        # By word and part of speech, or "" for any.
        self.keys_by_word: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        # A spreadsheet may turn 007 into 7, or 7 into 7.0.
        self.keys_by_number: dict[float | None, str] = {}
        self.passages: dict[tuple[str, str], set[str]] = defaultdict(set)

    def add(self, row: _Row) -> Synset:
        lemmas = [lemma for cell in row.cells.get("lemmas", ()) for lemma in self._words(cell)]
        pos = self._pos(row)
        offset = (
            f"{row.one('offset').zfill(8)}-{pos}"
            if row.one("offset").isdecimal()
            else row.one("offset")
        )
        id = row.one("id") or offset or ("" if row.one("ili") == "in" else row.one("ili"))
        if not id and not lemmas:
            raise InputError(
                _(
                    "%(place)s has neither a word nor an id. Fill one in, or delete the row.",
                    place=row.place,
                )
            )
        key = id or "\n".join([pos, row.one("definition"), *sorted(lemmas)])
        synset = self._synset(key, pos, id)
        if synset.pos != pos:
            raise InputError(
                _(
                    "%(place)s: %(id)s has another part of speech in an earlier row. "
                    "Correct one of them.",
                    place=row.place,
                    id=id,
                )
            )
        for lemma in lemmas:
            self._add_word(lemma, key)
        examples = [
            line for cell in row.cells.get("examples", ()) for line in re.split(r"\r?\n", cell)
        ]
        definitions = self._new((key, "definition"), row.cells.get("definition", []))
        add_passages(synset, definitions, self._new((key, "examples"), examples))
        synset.ili = row.one("ili") or synset.ili
        if _known_pos(row.one("pos")) is None:
            synset.extra["dc:type"] = row.one("pos")
        if offset:
            synset.extra["dc:identifier"] = offset
        return synset

    def link(self, row: _Row, synset: Synset) -> None:
        for role, cells in row.cells.items():
            if role in SYNSET_RELATIONS or role == "relations":
                for item in (item for cell in cells for item in self._targets(cell)):
                    name, _, target = (
                        item.rpartition(":") if role == "relations" else (role, "", item)
                    )
                    if target.strip() and (key := self._target(target.strip(), synset, row)):
                        self.builder.link(synset, name or "other", key)

    def _new(self, column: tuple[str, str], texts: list[str]) -> list[str]:
        """With a row for each word, a synset's definition is often repeated in all of them."""
        new = [text for text in texts if text not in self.passages[column]]
        self.passages[column].update(new)
        return new

    def _targets(self, cell: str) -> list[str]:
        if cell in self.builder.synsets or (normalise(cell), "") in self.keys_by_word:
            return [cell]
        return [] if cell.lower() in NOTHING else split_cell(cell, True)

    def _target(self, name: str, source: Synset, row: _Row) -> str:
        """The key of the synset with this id or, failing that, with this word."""
        synsets = self.builder.synsets
        if name in synsets:
            return name
        if _whole_number(name) in self.keys_by_number:
            return self.keys_by_number[_whole_number(name)]
        for pos in source.pos, "":
            found = islice(self.keys_by_word.get((normalise(name), pos), ()), 3)
            if len(keys := [key for key in found if synsets[key] is not source]) == 1:
                return keys[0]
            if keys:
                self.report.add(
                    _("Links dropped, because several synsets have that word"),
                    f"{name} ({row.place})",
                )
                return ""
        if not self.has_ids and not re.search(r"\d{4}", name):
            self.report.add(_("Synsets made for words that are named only in a link"), name)
            self._synset(name, source.pos, "")
            self._add_word(name, name)
        return name

    def _synset(self, key: str, pos: str, id: str) -> Synset:
        if (number := _whole_number(key)) is not None:
            self.keys_by_number[number] = key
        return self.builder.synset(
            key, pos, id or f"{self.builder.lexicon.id}-{len(self.builder.synsets) + 1}"
        )

    def _add_word(self, lemma: str, key: str) -> None:
        synset = self.builder.synsets[key]
        self.builder.sense(lemma, synset)
        for pos in synset.pos, "":
            self.keys_by_word[normalise(lemma), pos][key] = None

    def _words(self, cell: str) -> list[str]:
        words = split_cell(cell, self.at_commas)
        if self.at_commas and len(words) > 1:
            self.report.add(_("Cells divided into words at their commas"), cell[:60])
        return words

    def _pos(self, row: _Row) -> str:
        typed = row.one("pos") or self.stated_pos.get(row.one("id"), "")
        pos = _known_pos(typed)
        if pos is None:
            if _is_misspelt(typed) or not self.has_known_pos:
                raise InputError(
                    _(
                        "%(place)s: “%(typed)s” is not a part of speech. Write n, v, a or r.",
                        place=row.place,
                        typed=typed[:40],
                    )
                )
            self.report.add(
                _("Rows of other word classes, marked “x”"), f"{typed[:40]} ({row.place})"
            )
            return "x"
        pos = pos or pos_in_id(row.one("id")) or pos_in_id(row.one("offset"))
        if not pos:
            self.report.add(_("Rows without a part of speech, taken as nouns"), row.place)
        return pos or "n"
