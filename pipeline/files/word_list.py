"""The words that a user wants placed: a table with a `lemma` column, or a bare list."""

from collections.abc import Iterator
from pathlib import Path

from pipeline import limits
from pipeline.attach.cards import Word
from pipeline.dictionaries import Options, is_dictionary, read_dictionaries, word_classes
from pipeline.errors import InputError
from pipeline.files.decoding import clean
from pipeline.files.sheets import Sheet, sheets
from pipeline.files.tables import Row, Table, by_headings, find_tables, only_member
from pipeline.files.totals import ends_in_totals
from pipeline.files.unpack import members
from pipeline.messages import gettext as _
from pipeline.text.normalise import normalise
from pipeline.wordnet.report import Report

HEADINGS = {
    **dict.fromkeys(["lemma", "lemmas", "headword", "word", "words"], "lemma"),
    **dict.fromkeys(["pos", "part of speech", "word class", "upos"], "pos"),
    **dict.fromkeys(["gloss", "definition", "meaning"], "gloss"),
}
TYPED_PARTS_OF_SPEECH = {
    name: pos
    for pos, names in {
        "n": "n noun nouns nn propn subst substantiv substantive",
        "v": "v verb verbs vb",
        "a": "a adj adjective adjectives adjektiv adjectiv jj",
        "s": "s satellite adjectivesatellite",
        "r": "r adv adverb adverbs rb",
    }.items()
    for name in names.split()
}


def part_of_speech(typed: str, place: str) -> str:
    """n, v, a or r for "N", "noun", "adj." and the like, and "" for an empty cell."""
    pos = word_classes.part_of_speech(typed)
    if pos is None:
        raise InputError(
            _(
                '%(place)s: "%(typed)s" is not a part of speech. '
                "Write n, v, a or r, or leave it empty.",
                place=place,
                typed=typed[:40],
            )
        )
    return pos


def read_words(path: Path, language: str = "", report: Report | None = None) -> list[Word]:
    """Each word once, in the file's order. A dictionary gives a word for each of its senses."""
    report = report or Report()
    if any(map(is_dictionary, members([path]))):
        return _dictionary_words(path, language, report)
    words: dict[tuple[str, str, str], Word] = {}
    for row in _rows(path, report):
        lemma, gloss = (" ".join(clean(row[column]).split()) for column in ("lemma", "gloss"))
        # A table with glosses is a dictionary, and those have every word class.
        if "gloss" in row and word_classes.part_of_speech(row["pos"]) is None:
            report.add(_("Words of other word classes, left out"), f"{lemma} ({row['pos'][:40]})")
            continue
        word = Word(lemma, part_of_speech(row["pos"], row.place), gloss)
        if not word.lemma:
            raise InputError(
                _("%(place)s has no lemma. Fill it in, or delete the row.", place=row.place)
            )
        for column, most in ("lemma", limits.LEMMA_CHARACTERS), ("gloss", limits.GLOSS_CHARACTERS):
            if len(row[column]) > most:
                raise InputError(
                    _(
                        "%(place)s: the %(column)s is longer than %(most)s characters.",
                        place=row.place,
                        column=column,
                        most=f"{most:,}",
                    )
                )
        words.setdefault((normalise(word.lemma), word.pos, word.gloss), word)
    if not words:
        raise InputError(_("%(file)s holds no words. Write one word on each line.", file=path.name))
    return list(words.values())


def _dictionary_words(path: Path, language: str, report: Report) -> list[Word]:
    words = []
    for dictionary in read_dictionaries([path], Options(language)):
        for note in dictionary.notes:
            report.note(note)
        for sense in dictionary.senses:
            gloss = sense.gloss or ", ".join(sense.translations)
            words.append(Word(sense.lemma, sense.pos, gloss, sense=sense.sense))
    return words


def _rows(path: Path, report: Report) -> Iterator[Row]:
    readings = sheets(only_member(path))
    tables = [table for table in find_tables(readings, by_headings(HEADINGS)) if _is_header(table)]
    filled = [table for table in tables or _bare_lists(readings) if table.sheet.top]
    if len(filled) > 1:
        titles = ", ".join(f"“{table.sheet.title}”" for table in filled)
        raise InputError(
            _(
                "%(file)s has words on several sheets: %(titles)s. "
                "Save those that are to be placed as one sheet, in a file of its own.",
                file=path.name,
                titles=titles,
            )
        )
    for table in filled:
        rows = list(table.rows())
        if ends_in_totals(rows, {"lemma": "lemmas", "gloss": "definition"}):
            report.add(_("Rows of totals, left out"), rows.pop().place)
        for row in rows:
            if not tables and row["pos"].lower().strip(".") not in {"", *TYPED_PARTS_OF_SPEECH}:
                raise InputError(
                    _(
                        "%(place)s has more than a word. Write one word on each line, or put a "
                        "header above them that names the columns: lemma, pos, gloss.",
                        place=row.place,
                    )
                )
            if not row["lemma"].startswith("# "):
                yield row


def _is_header(table: Table) -> bool:
    """Alone on its line, "word" is a heading only at the top or under a title."""
    if "lemma" not in table.columns:
        return False
    has_word_class = "".join(table.header[1:2]).lower() in TYPED_PARTS_OF_SPEECH
    if has_word_class and "pos" not in table.columns:  # "word,n" is a row like the others
        return False
    above = [(line, cells[0]) for line, cells in table.sheet.top if line < table.line]
    set_apart = bool(above) and above[-1][0] < table.line - 1 and table.header[0].lower() == "lemma"
    return sum(map(bool, table.header)) > 1 or set_apart or all(" " in text for _, text in above)


def _bare_lists(readings: list[Sheet]) -> list[Table]:
    """A comma divides cells only if every line has one: "Washington, D.C." is one word."""
    if readings and readings[0].separator:
        divided = (
            sheet
            for sheet in readings
            if sheet.top and all(len(cells) > 1 for _, cells in sheet.top)
        )
        readings = [next(divided, readings[0])]
    return [Table(sheet, 0, [""] * 3, {"lemma": 0, "pos": 1, "gloss": 2}) for sheet in readings]
