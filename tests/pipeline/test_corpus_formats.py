import bz2
import gzip
import lzma
import random
from contextlib import suppress

import pytest

from pipeline import languages, limits
from pipeline.errors import InputError
from pipeline.files.questions import Question
from pipeline.text import store
from tests.corpus_files import FIRST, RUNNING, SECOND, WITH_TAGS, pdf, saved, xlsx, zipped
from tests.shared_data import shared

BARE = languages.load("und")
TEXTUAL = {
    name: content for name, content in (RUNNING | WITH_TAGS).items() if isinstance(content, str)
}


@pytest.fixture
def read(tmp_path):
    def text_of(content, name="file", language=BARE, **options):
        store.build([saved(tmp_path, content, name)], tmp_path / "corpus", language, **options)
        return store.open_text([tmp_path / "corpus"], language)

    return text_of


def sentences(text):
    return [text.sentence(number) for number in range(len(text.starts) - 1)]


@pytest.mark.parametrize("name", RUNNING)
def test_each_format_is_known_by_its_content_and_gives_only_its_text(read, name):
    assert sentences(read(RUNNING[name])) == [FIRST, SECOND]


@pytest.mark.parametrize("name", WITH_TAGS)
def test_a_taggers_lemmas_and_tags_are_used(read, name):
    text = read(WITH_TAGS[name], language=languages.load("en") if name == "form_TAG" else BARE)
    lemmas = [text.lemmas[lemma] for lemma in text.lemma_of[text.tokens]]
    assert " ".join(lemmas) == "bjørn paddle two kayak , slowly . the dog bark ."
    assert "".join(tag or "x" for tag in text.tags[text.tokens]) == "pvxnxrxxnvx"
    assert text.starts.tolist() == [0, 7, 11]


@pytest.mark.parametrize("name", TEXTUAL)
def test_a_file_saved_on_windows_reads_the_same(read, name):
    expected = sentences(read(TEXTUAL[name]))
    for encoding in "utf-8-sig", "utf-16":
        assert sentences(read(TEXTUAL[name].replace("\n", "\r\n").encode(encoding))) == expected


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a/b": data})]
)
def test_packed_files_are_unpacked(read, pack):
    assert sentences(read(pack(RUNNING["docx"]))) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "lines",
    [
        ["Good start, this", "Fine song, that", "Nice tune, too", "Well done, all"],
        ["In short, text", "It cost 1,5 kroner, they said."],
        ["[Music] plays on", "{unclear} he said"],
        ["<3 to you all", "a < b"],
        ["snake_case is_a way_of naming_things"],
        ["\tAn indented line", "\tAnd another one", "\tAnd a third"],
    ],
)
def test_prose_that_looks_like_a_format_stays_prose(read, lines):
    assert sentences(read("\n".join(lines))) == [line.strip() for line in lines]


def test_lines_wrapped_at_a_width_are_joined(read):
    text = read(
        "The ferry left the quay at dawn and made its way out of the\n"
        "fjord. Behind it came two kayaks, a dugout and a small sail-\n"
        "ing boat, all of them low in the water and none of them in a\n"
        "hurry.\n\nChapter two\n"
    )
    assert sentences(text)[1:] == [
        "Behind it came two kayaks, a dugout and a small sailing boat, all of them low in the water and none of them "
        "in a hurry.",
        "Chapter two",
    ]


def test_a_pdfs_running_lines_are_left_out_wherever_their_numbers_stand(read):
    pages = (
        [f"The {word} barked.", "Printed on Monday", f"Page {n} of 3"]
        for n, word in enumerate(["dog", "fox", "seal"])
    )
    assert set(read(pdf(*pages)).forms) == {"The", "dog", "fox", "seal", "barked", "."}


def test_conllu_keeps_its_spacing_and_counts_a_contraction_once(read):
    rows = [
        "1-2 au _ _",
        "1 à à ADP",
        "2 le le DET",
        "2.1 vu voir VERB",
        "3 lac lac NOUN",
        "4 . . PUNCT",
    ]
    lines = [
        row.replace(" ", "\t") + "\t_" * 5 + ("\tSpaceAfter=No" if "lac" in row else "\t_")
        for row in rows
    ]
    assert sentences(read("\n".join(lines))) == ["à le lac."]


def test_a_lemma_is_split_from_its_tag_at_the_last_underscore(read):
    assert read("ice_cream_NOUN melt_VERB").lemmas == ["ice cream", "melt"]


@pytest.mark.parametrize(
    "content",
    [
        "english,oromo\nThe cow eats grass,Saani marga nyaatti\nI go home,Gara manaa deema\nIt rains,Ni rooba\n",
        '{"english": "The cow eats grass", "oromo": "Saani marga nyaatti"}',
        xlsx(["english", "oromo"], ["The cow eats grass", "Saani marga nyaatti"]),
    ],
    ids=["csv", "json", "xlsx"],
)
def test_of_two_text_columns_the_user_chooses_one(read, content):
    with pytest.raises(Question) as question:
        read(content)
    assert list(question.value.choices) == ["english", "oromo"]
    assert sentences(read(content, column="Oromo"))[0] == "Saani marga nyaatti"
    with pytest.raises(Question, match="no column amharic"):
        read(content, column="amharic")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no text"),
        (" \n\u200b\n", "holds no text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "is not text"),
        (pdf([]), "text recognition"),
        (b"%PDF-1.4\nnothing", "damaged or locked PDF"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as .docx"),
        ("{\\rtf1 Hello}", "Save it as .docx"),
        ("<TEI><text>\n<p>Open</text></TEI>", "line 2"),
        ('<?xml version="1.0"?><LexicalResource/>', "Import it as a wordnet"),
        ('{"text": "One two"}\n{"text": \n', "line 2 is not valid JSON"),
        ("<TEI>" + "<p>" * 500, "nested"),
        (gzip.compress(b"Some text. " * 500)[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unreadable_file_is_named_with_its_cause_and_leaves_nothing(
    read, tmp_path, content, message
):
    with pytest.raises(InputError, match=f"notes.*{message}"):
        read(content, "notes")
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]


def test_xml_never_reads_another_file(read, tmp_path):
    other = saved(tmp_path, "unshared", "other")
    with pytest.raises(InputError, match="markup is broken"):
        read(
            f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{other.as_uri()}">]><TEI><p>Some &e; words</p></TEI>'
        )


def test_xml_expands_its_own_entities_but_not_without_end(read):
    assert sentences(read('<!DOCTYPE TEI [<!ENTITY o "ø">]><TEI><p>Bj&o;rn</p></TEI>')) == ["Bjørn"]
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(InputError, match="markup is broken"):
        read(f'<!DOCTYPE TEI [<!ENTITY e0 "word ">{entities}]><TEI><p>&e9;</p></TEI>')


def test_a_web_page_that_never_closes_its_tags_is_read_to_the_end(read):
    text = read("<html><body>" + "".join(f"<div><font>Line {number}" for number in range(300)))
    assert sentences(text)[-1] == "Line 299"


def test_an_unreadable_file_among_many_is_named_and_none_of_it_goes_in(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.text.scanner.BATCH", 2)
    files = {"bad.jsonl": f'{{"text": "Half read. {SECOND}"}}\n' * 60 + "{", "good.txt": SECOND}
    summary = store.build([saved(tmp_path, zipped(files), "all.zip")], tmp_path / "corpus", BARE)
    assert (summary.files, summary.tokens, summary.types, summary.repeated) == (1, 4, 4, 0)
    assert summary.problems == [
        "all.zip/bad.jsonl, line 61 is not valid JSON. Mend the line or remove it."
    ]


def test_a_line_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    with pytest.raises(InputError, match="line 2 is longer than 1,000"):
        read("Short.\n" + "word " * 300)
    with pytest.raises(InputError, match="paragraph is longer than 1,000"):
        read("<html><body><p>" + "<b>word</b>\n" * 300)


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        odd = chance.choice(
            [b"\t", b"\n", b'"', b"<", b"_", b"\0", b"\\ud800", b"&#10;", b",", chance.randbytes(1)]
        )
        data[at : at + chance.choice([0, 1, 8, 200])] = chance.choice(
            [b"", odd, data[other : other + 20]]
        )
    return bytes(data)


@pytest.mark.parametrize("name", RUNNING | WITH_TAGS)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, name):
    content, chance = (RUNNING | WITH_TAGS)[name], random.Random(name)
    for _ in range(8):
        with suppress(InputError):
            text = read(mutated(content.encode() if isinstance(content, str) else content, chance))
            assert len(text.forms) == len(text.tags)
            assert all(sentences(text))


def test_the_norwegian_treebank_gives_its_own_counts(tmp_path):
    path = shared("data/corpora/no_bokmaal-ud-dev.conllu")
    blocks = [
        block.splitlines() for block in path.read_text(encoding="utf-8").strip().split("\n\n")
    ]
    distinct = {
        tuple(row.split("\t")[1] for row in rows if row.split("\t")[0].isdigit()) for rows in blocks
    }
    summary = store.build([path], tmp_path / "corpus", BARE)
    assert (summary.sentences, summary.repeated) == (len(distinct), len(blocks) - len(distinct))
    assert summary.tokens == sum(map(len, distinct))


@pytest.mark.parametrize(
    ("name", "format_", "absent"),
    [
        ("en-wikiextractor.txt", "WikiExtractor", "curid"),
        ("ro-novel-tei.xml.gz", "TEI or XML", "ELTeC"),
        ("om-tweets.txt.gz", "plain text", "\ufffd"),
    ],
)
def test_real_corpora_go_in_without_their_markup(tmp_path, name, format_, absent):
    assert store.build([shared(f"data/corpora/{name}")], tmp_path / "corpus", BARE).formats == [
        format_
    ]
    assert not any(absent in form for form in store.open_text([tmp_path / "corpus"], BARE).forms)
