import pytest
from openpyxl import Workbook

from pipeline.errors import InputError
from pipeline.files.tables import only_member
from pipeline.formats.table import preview
from tests.shared_data import shared
from tests.wordnet_files import hypernyms, read, read_text, synsets, texts, words


@pytest.mark.parametrize(
    "text",
    [
        "id,lemmas,hypernym\n1,animal,\n2,dog; hound,1\n",
        'Our wordnet\n\nSynset ID;Words;Parent\n01;animal;-\n\n02;"dog, hound";1.0\n',
        "synset\tlemma\tpos\thypernym\na\tanimal\tNoun\t\nb\tdog\tN\ta\nb\thound\t\ta\n",
        "Word,Synonym 1,Synonym 2,Hypernym\nanimal,,,\ndog,hound,,Animal\n",
        "synset\thypernym\ndog | hound\tanimal\n",
    ],
    ids=["a row a synset", "untidy", "a row a word", "a column a word", "only links"],
)
def test_the_ways_that_people_lay_out_a_wordnet_are_one_wordnet(text, tmp_path):
    records, _ = read_text(tmp_path, text)
    assert sorted(words(records).values()) == [["animal"], ["dog", "hound"]]
    assert hypernyms(records) == {"dog": ["animal"]}


def test_a_hypernym_word_with_two_meanings_is_not_guessed(tmp_path):
    text = "word\tdefinition\thypernym\nbank\tof a river\t\nbank\tfor money\t\nshore\t\tbank\n"
    records, report = read_text(tmp_path, text)
    assert hypernyms(records) == {}
    assert "several synsets have that word: 1 (bank (wordnet, line 4))" in report


def test_a_comma_stays_in_a_word_where_the_column_uses_semicolons(tmp_path):
    records, _ = read_text(tmp_path, "id\tlemmas\na\tWashington, D.C.\nb\tdog; hound (old; rare)\n")
    assert words(records) == {"a": ["Washington, D.C."], "b": ["dog", "hound (old; rare)"]}


def test_headings_in_any_language_are_mapped_on_a_preview(tmp_path):
    with pytest.raises(InputError, match="say which column is which"):
        read_text(
            tmp_path,
            "Galmee\nLakk;Jecha;Hiika\n1;saree;bineensa manaa\n2;adurree;\n",
            name="om.csv",
        )
    headings, rows, guessed, *_ = preview(only_member(tmp_path / "om.csv"))
    assert (headings, rows[0], set(guessed.values())) == (
        ["Lakk", "Jecha", "Hiika"],
        ["1", "saree", "bineensa manaa"],
        {""},
    )
    records, _ = read(
        tmp_path / "om.csv", columns={"Lakk": "id", "Jecha": "lemmas", "Hiika": "definition"}
    )
    assert words(records) == {"wordnet-1": ["saree"], "wordnet-2": ["adurree"]}
    assert texts(synsets(records)["wordnet-1"].definitions) == ["bineensa manaa"]


def test_a_mapping_adds_to_the_guess_and_its_mistakes_are_named(tmp_path):
    text = "id,Jecha,pos,definition\na,fiiguu,v,note to self\n"
    records, _ = read_text(tmp_path, text, columns={"jecha": "lemma", "definition": ""})
    assert (words(records), synsets(records)["a"].pos, synsets(records)["a"].definitions) == (
        {"a": ["fiiguu"]},
        "v",
        [],
    )
    for columns, cause in (
        ({"Jeca": "lemmas"}, "No column is headed “Jeca”"),
        ({"Jecha": "lema"}, "“lema” is no role"),
    ):
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path, text, columns=columns)


def test_without_a_header_offsets_and_words_are_known_by_sight(tmp_path):
    records, report = read_text(tmp_path, "02084071-n\tword\n01926311-v\trun\n")
    assert words(records) == {"wordnet-02084071-n": ["word"], "wordnet-01926311-v": ["run"]}
    assert "column 1 as id, column 2 as lemmas" in report


def test_an_offset_that_lost_its_zeros_can_still_match_a_pivot(tmp_path):
    records, _ = read_text(tmp_path, "offset,pos,lemma\n1740,n,entitet\n")
    assert synsets(records)["wordnet-00001740-n"].extra == {"dc:identifier": "00001740-n"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,dog,nown", "line 2: “nown” is not a part"),
        ("1,dog,n\n1,bark,v", "line 3: 1 has another part of speech"),
    ],
)
def test_a_bad_row_is_named(rows, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path, f"id,lemma,pos\n{rows}\n")


def test_a_real_working_spreadsheet_is_read_without_a_mapping():
    records, report = read(
        shared("data/wordnets/kurdnet-base-concepts.xlsx"), sheets=["max", "min"]
    )
    assert len(synsets(records)) == 4689
    assert words(records)["ENG20-00002645-n"] == ["تەواو", "هەمووی", "یەکە"]
    assert "Sheets joined into one wordnet: 2" in report


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("dog,n\ncat,n\n", {"Column 1": "lemmas", "Column 2": "pos"}),
        ("dog,it barks\ncat,it purrs\n", {"column 1": "lemmas", "column 2": "definition"}),
        ("dog\ncat\n", {"Column 1": "lemmas"}),
    ],
)
def test_columns_chosen_by_number_keep_the_first_row(text, columns, tmp_path):
    records, _ = read_text(tmp_path, text, name="a.csv", columns=columns)
    assert list(words(records).values()) == [["dog"], ["cat"]]


@pytest.mark.parametrize("text", ["word,n\ncat,n\n", "animal,\ncat,animal\ndog,animal\n"])
def test_a_first_row_that_is_like_the_rest_is_previewed_as_data(text, tmp_path):
    (tmp_path / "a.csv").write_text(text)
    shown = preview(only_member(tmp_path / "a.csv"))
    assert (shown.has_header, shown.rows[0][0]) == (False, text.split(",")[0])


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("id,lemma,pos\n1,cat,n\n2,dog,n\nTotal,2,\n", "dog"),
        ("id,lemma,pos\n1,cat,n\n2,dog,n\nWalumaa,2,\n", "dog"),
        ("id,lemma,pos\n1,cat,n\n2,dog,n\nTOTAL,,\n", "dog"),
        ("lemma,uses\ncat,3\ndog,4\nTotal,7\n", "dog"),
        ("lemma,pos\ncat,n\ndog,n\ntotal: 2 words,\n", "dog"),
        ("id,lemma,pos\n1,cat,n\n2,dog,n\nSubtotal,2,\nTotal,2,\n", "dog"),
        ("lemma,uses\ncat,3\ntotal,7\n", "total"),
        ("id,lemma,hypernym\n1,number,\n2,12,1\n", "12"),
        ("lemma,pos\ncat,n\nTotal,n\n", "Total"),
    ],
)
def test_a_row_of_totals_is_left_out_but_no_word_is(text, last, tmp_path):
    records, report = read_text(tmp_path, text)
    assert list(words(records).values())[-1] == [last]
    assert ("Rows of totals" in report) == (last == "dog")


def test_sheets_are_joined_only_on_request(tmp_path):
    book = Workbook()
    for title, lemma in (("Nouns", "cat"), ("Verbs", "purr"), ("Rejected", "catt")):
        sheet = book.create_sheet(title)
        sheet.append(["lemma"])
        sheet.append([lemma])
    book.save(path := tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="“Nouns”, “Verbs”, “Rejected”"):
        read(path)
    with pytest.raises(InputError, match="no sheet “noun”"):
        read(path, sheets=["Noun"])
    assert list(words(read(path, sheets=["nouns", "Verbs"])[0]).values()) == [["cat"], ["purr"]]


def test_a_dictionarys_other_word_classes_are_marked(tmp_path):
    text = "headword,part of speech\nile,dem\nsoma,vt\nmti,n. 3/4\n"
    records, report = read_text(tmp_path, text)
    assert [synset.pos for synset in synsets(records).values()] == ["x", "v", "n"]
    assert "other word classes, marked “x”: 1 (dem" in report
