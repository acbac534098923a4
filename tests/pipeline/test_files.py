import bz2
import csv
import gzip
import io
import lzma
import tarfile
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import limits
from pipeline.attach.cards import Word
from pipeline.errors import InputError
from pipeline.files.decoding import read_lines, read_text
from pipeline.files.tables import only_member, read_table, write_table
from pipeline.files.unpack import PastLimit, members
from pipeline.files.word_list import read_words


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:xz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()


def contents(path):
    return {member.name: read_text(member) for member in reversed(list(members([path])))}


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress, bytes])
def test_compression_is_known_by_content(compress, saved):
    assert contents(saved(compress(b"BZh is a word"))) == {"file": "BZh is a word"}


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_archives_are_seen_through_and_their_members_outlive_the_iteration(pack, saved, tmp_path):
    files = {
        "../a": b"one",
        "b.gz": gzip.compress(b"two"),
        "c": zipped({"d": "three"}),
        "__MACOSX/._a": b"\0",
    }
    assert contents(saved(pack(files))) == {
        "file/../a": "one",
        "file/b": "two",
        "file/c/d": "three",
    }
    assert not (tmp_path.parent / "a").exists()


def test_an_office_document_stays_whole(saved):
    document = zipped({"[Content_Types].xml": "", "word/document.xml": ""})
    assert [member.name for member in members([saved(zipped({"a.docx": document}))])] == [
        "file/a.docx"
    ]


@pytest.mark.parametrize(
    "damaged",
    [gzip.compress(b"text" * 99)[:-9], zipped({"x": "y"})[:-9], b"Rar!\x1a\x07\0"],
    ids=["gzip", "zip", "rar"],
)
def test_a_damaged_member_is_named_and_spoils_no_other(damaged, saved):
    bad, good = members([saved(zipped({"bad": damaged, "good": "text"}))])
    with pytest.raises(InputError, match="file/bad"):
        read_text(bad)
    assert read_text(good) == "text"


@pytest.mark.parametrize(
    "packed",
    [gzip.compress(b"a" * 99_999), zipped({"a": "a" * 99_999}), tarred({"a": b"a" * 99_999})],
    ids=["gzip", "zip", "tar"],
)
def test_unpacking_stops_at_the_limit(packed, saved, monkeypatch):
    assert len(next(iter(contents(saved(packed)).values()))) == 99_999
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 50_000)
    with pytest.raises(PastLimit, match="unpacks to more"):
        contents(saved(packed))


def test_what_swells_past_all_reason_is_refused_before_any_of_it_is_parsed(saved):
    with pytest.raises(PastLimit, match="more than 100 MB"):
        next(members([saved(gzip.compress(b"a b c\n" * 200_000) * 100)]))


def test_too_many_members_or_layers_are_refused(saved, monkeypatch):
    packed = b"text"
    for _ in range(2 * limits.ARCHIVE_DEPTH + 1):
        packed = gzip.compress(packed)
    with pytest.raises(PastLimit, match="nested"):
        contents(saved(packed))
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 1)
    with pytest.raises(PastLimit, match="more than 1 files"):
        contents(saved(tarred({"a": b"", "b": b""})))


def test_a_line_past_the_limit_is_named(saved, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 9)
    with pytest.raises(InputError, match="line 2"):
        list(read_lines(only_member(saved("short\nmuch too long\n"))))


@pytest.mark.parametrize(
    "text",
    [
        "lemma\tcorrected_lemma\ncat\ta, b\n",
        "sep=;\r\nA title, with a comma;;\r\n;;\r\n Corrected Lemma ;notes;LEMMA\r\n"
        "a, b;x; cat \r\n;;\r\n",
        '\ufeff"lemma", "corrected lemma"\r"cat", "a, b"\rlemma,corrected lemma\r',
        "```\nlemma|corrected-lemma\ncat|a, b\n```",
    ],
)
def test_a_table_is_the_same_however_it_was_saved(text, saved):
    assert list(read_table(saved(text), ["lemma"], ["corrected_lemma", "pos"])) == [
        {"lemma": "cat", "corrected_lemma": "a, b"}
    ]


def test_rows_know_their_lines_and_typed_quotes_are_text(saved):
    rows = list(
        read_table(
            saved('lemma\tgloss\n\na\t"two\nlines"\nb\t"so" called\n'), ["lemma", "gloss"], ["pos"]
        )
    )
    assert [(row.line, row["gloss"], row["pos"]) for row in rows] == [
        (3, "two\nlines", ""),
        (5, '"so" called', ""),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("lemma,pos\na,n\n", "no column headed gloss"),
        ("lemma,gloss\na,small, furry\n", "line 2 has more cells"),
        ('lemma,gloss\na,"open\nb,c\n', "line 2: a quotation mark"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (zipped({"[Content_Types].xml": "<"}), "not a readable .xlsx"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(content, cause, saved):
    with pytest.raises(InputError, match=cause):
        list(read_table(saved(content), ["lemma", "gloss"]))


def test_every_worksheet_with_the_header_is_read_and_numbers_are_text(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read this first"])
    for title, value in ("nouns", 7.0), ("others", True):
        sheet = book.create_sheet(title)
        sheet["B2"], sheet["B4"] = "Lemma", value
    book.save(tmp_path / "a.xlsx")
    rows = [(row["lemma"], row.place) for row in read_table(tmp_path / "a.xlsx", ["lemma"])]
    assert rows == [("7", "a.xlsx, sheet nouns, line 4"), ("true", "a.xlsx, sheet others, line 4")]


@pytest.mark.parametrize(
    ("suffix", "for_scripts"), [("tsv", False), ("tsv", True), ("csv", False), ("xlsx", False)]
)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.text("aø=+-@'\"(,;|\t\r\n ", min_size=1).map(str.strip).filter(bool), min_size=1)
)
def test_what_is_written_comes_back(suffix, for_scripts, tmp_path_factory, cells):
    path = tmp_path_factory.mktemp("table") / f"out.{suffix}"
    write_table(path, ["lemma", "rank"], [[cell, 1] for cell in cells], for_scripts)
    assert [row["lemma"] for row in read_table(path, ["lemma", "rank"])] == cells


@pytest.mark.parametrize(
    ("for_scripts", "expected"),
    [
        (False, ["'=1", "'-2+cmd|x", "'@SUM(A1)", "'-și", "-0.5"]),
        (True, ["'=1", "'-2+cmd|x", "'@SUM(A1)", "-și", "-0.5"]),
    ],
)
def test_formulas_are_guarded_but_scripts_get_suffixes_as_they_are(for_scripts, expected, tmp_path):
    write_table(
        tmp_path / "out.tsv",
        ["lemma"],
        [["=1"], ["-2+cmd|x"], ["@SUM(A1)"], ["-și"], [-0.5]],
        for_scripts,
    )
    with (tmp_path / "out.tsv").open(encoding="utf-8", newline="") as file:
        assert [row["lemma"] for row in csv.DictReader(file, delimiter="\t")] == expected


def test_a_workbook_holds_text_and_never_a_formula(tmp_path):
    write_table(tmp_path / "out.xlsx", ["lemma"], [["=1+1"], ["a\fb"]])
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert [row["lemma"] for row in read_table(tmp_path / "out.xlsx", ["lemma"])] == [
        "=1+1",
        "a\fb",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "cat\n\nword\nWashington, D.C.\nCat\n",
            [Word("cat"), Word("word"), Word("Washington, D.C.")],
        ),
        ("# to do\ncat\n", [Word("cat")]),
        ("Animals\n\nLemma\ncat\n", [Word("cat")]),
        ("cat,N\nrun,verb\n", [Word("cat", "n"), Word("run", "v")]),
        ("Word;Part of speech;Definition;Count\nbig;Adj.;large;3\n", [Word("big", "a", "large")]),
    ],
)
def test_word_lists_are_read_as_people_type_them(text, expected, saved):
    assert read_words(saved(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lemma\tpos\ncat\tnown\n", 'line 2: "nown" is not a part of speech'),
        ("lemma\tpos\n\tn\n", "line 2 has no lemma"),
        ("cat, dog, horse\n", "one word on each line"),
        ("x" * 501, "longer than 500"),
        ("", "holds no words"),
    ],
)
def test_a_bad_word_list_is_refused_with_its_cause(text, cause, saved):
    with pytest.raises(InputError, match=cause):
        read_words(saved(text))


def test_a_list_without_a_header_loses_no_row_to_the_word_word(saved):
    words = read_words(saved("cat,n\nword,n\nrun,v\n"))
    assert [word.lemma for word in words] == ["cat", "word", "run"]


def test_a_nul_in_a_worksheet_is_a_space(tmp_path):
    write_table(tmp_path / "a.xlsx", ["lemma"], [["sea\0dog"]])
    assert list(read_table(tmp_path / "a.xlsx", ["lemma"])) == [{"lemma": "sea dog"}]
