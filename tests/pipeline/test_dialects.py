"""OMW, VisDic, Princeton's files and JSON, as different projects write them."""

import json

import pytest

from pipeline import formats, limits
from pipeline.errors import InputError
from pipeline.wordnet.borrowing import offset_of
from pipeline.wordnet.records import Entry, Lexicon
from tests.lmf_xml import small_wordnet
from tests.shared_data import shared
from tests.wordnet_files import (
    WNDB,
    entries,
    hypernyms,
    links,
    read,
    read_text,
    synsets,
    texts,
    words,
)

TAB = """# Ordnett\tnob\thttps://example.org\tCC BY
02084071-n\tlemma\thund
02084071-n\tnob:lemma\tgod_hund
02084071-n\tnob:def\t0\t"firbeint, og lojal
00001740-s\tlemma\tdyktig
00001740-a\tlemma\tflink
00002098-a\tlemma\tGAP!
"""


def test_omw_gives_its_header_joins_satellites_and_keeps_gaps_wordless(tmp_path):
    records, _ = read_text(tmp_path, TAB, name="nb")
    assert (records[0].label, records[0].language, records[0].license) == ("Ordnett", "nb", "CC BY")
    assert list(words(records).values()) == [["hund", "god hund"], ["dyktig", "flink"], []]
    assert texts(synsets(records)["wordnet-02084071-n"].definitions) == ['"firbeint, og lojal']
    assert synsets(records)["wordnet-00002098-a"].extra == {"lexicalized": "false"}


@pytest.mark.parametrize(
    "line",
    ['02084071-n;lemma;"a, b"', '"02084071-n","LEMMA","a, b"', '02084071-n\tlemma\t"a, b"\t'],
)
def test_omw_that_a_spreadsheet_has_saved_is_read(line, tmp_path):
    assert words(read_text(tmp_path, f"{line}\r\n")[0]) == {"wordnet-02084071-n": ["a, b"]}


def test_omw_keeps_a_suffixed_offset_apart_from_princetons(tmp_path):
    text = "00007846-n-2\tzul:lemma\tumfazi\n00007846-n\tzul:lemma\tumuntu\n"
    records, report = read_text(tmp_path, text)
    assert list(words(records).values()) == [["umfazi"], ["umuntu"]]
    assert [offset_of(synset) for synset in synsets(records).values()] == ["", "00007846-n"]
    assert "00007846-n-2 (wordnet, line 1)" in report


def test_omw_keeps_each_language_in_a_lexicon_of_its_own(tmp_path):
    lines = ["eng:def\t0\ta pet", "eng:lemma\tdog", "nob:def\t0\tet dyr", "nob:lemma\thund"]
    text = "# Ordnett\tnob\n" + "".join(f"02084071-n\t{line}\n" for line in lines)
    records, report = read_text(tmp_path, text)
    assert words(records) == {"wordnet-02084071-n": ["hund"], "wordnet-en-02084071-n": ["dog"]}
    definitions = synsets(records)["wordnet-02084071-n"].definitions
    assert definitions == [{"text": "et dyr"}, {"text": "a pet", "language": "en"}]
    assert "another language (en), kept apart: 1" in report


def test_omw_counts_and_pronunciations_are_kept(tmp_path):
    more = "02084071-n\tnob:count\thund\t3\n02084071-n\tnob:pron\thund\thʉnː\n"
    dog = entries(read_text(tmp_path, TAB + more)[0])["hund"]
    assert dog.extra == {"Lemma": {"Pronunciation": [{"text": "hʉnː"}]}}
    assert dog.senses[0].extra == {"Count": [{"text": "3"}]}


def test_a_gap_that_has_a_word_is_lexicalized(tmp_path):
    records, report = read_text(tmp_path, TAB + "00002098-a\tlemma\tudyktig\n")
    assert synsets(records)["wordnet-00002098-a"].extra == {}
    assert "marked as gaps but have words" in report


@pytest.mark.parametrize(
    ("lexicon", "ili", "key"),
    [
        ("oewn", "", "ENG31-02086723-n"),
        ("omw-en31", "", "ENG31-02086723-n"),
        ("renamed", "i46360", "ENG31-02086723-n"),
        ("plain", "", "02086723-n"),
    ],
)
def test_offsets_of_wordnet_3_1_are_not_passed_off(lexicon, ili, key, tmp_path):
    records = small_wordnet({f"{lexicon}-02086723-n": "dog"}, id=lexicon)
    records[-1].ili = ili
    formats.write(records, tmp_path / "out.tab")
    assert f"\n{key}\teng:lemma\tdog" in (tmp_path / "out.tab").read_text()


def test_a_skos_thesaurus_is_refused_by_name(tmp_path):
    text = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    <http://example.org/boat> a skos:Concept; skos:prefLabel "boat"@en ."""
    with pytest.raises(InputError, match="is a SKOS thesaurus"):
        read_text(tmp_path, text)


def test_a_bad_omw_line_is_named(tmp_path):
    with pytest.raises(InputError, match="line 8"):
        read_text(tmp_path, TAB + "katt\n")


def test_an_omw_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 3)
    with pytest.raises(InputError, match="more than 3 lines"):
        read_text(tmp_path, TAB)


def test_omw_exports_keep_offsets_but_never_pass_off_those_of_another_version(tmp_path):
    records, _ = read_text(
        tmp_path, "id\tlemma\neng-30-02084071-n\thund\nENG20-02001223-n\tkatt\n", language="nb"
    )
    report = formats.write(records, tmp_path / "out.tab")
    lines = (tmp_path / "out.tab").read_text().splitlines()
    assert lines[1:] == ["02084071-n\tnob:lemma\thund", "ENG20-02001223-n\tnob:lemma\tkatt"]
    assert "without a WordNet 3.0 offset" in "".join(report.lines())


@pytest.mark.parametrize(
    "link",
    [
        "<ILR><TYPE>hypernym</TYPE>1</ILR>",
        "<ILR>1<TYPE>hypernym</TYPE></ILR>",
        '<ILR type="hypernym">1</ILR>',
        "<SR>1<TYPE>HYPERNYM</TYPE></SR>",
    ],
)
def test_visdic_links_are_read_in_every_dialect_even_without_a_root(link, tmp_path):
    text = f"""<SYNSET><ID>1</ID><POS>n</POS><SYNONYM><LITERAL sense="1">A & B</LITERAL>
        </SYNONYM></SYNSET>
    <SYNSET>{link}<ID>2</ID><POS>n</POS><SYNONYM><LITERAL>su<SENSE>1</SENSE></LITERAL></SYNONYM>
        </SYNSET>"""
    assert hypernyms(read_text(tmp_path, text)[0]) == {"su": ["A & B"]}


def test_visdic_orders_senses_by_number_and_keeps_what_wn_lmf_has_no_element_for(tmp_path):
    text = """<WN><SYNSET><ID>a</ID><POS>b</POS><SYNONYM><LITERAL sense="2">vite</LITERAL>
        </SYNONYM><BCS>3</BCS>
    <ILR type="eng_derivative">b</ILR></SYNSET>
    <SYNSET><ID>b</ID><POS>b</POS><SYNONYM><LITERAL sense="1">vite</LITERAL>
    <LITERAL>_EMPTY_</LITERAL></SYNONYM></SYNSET></WN>"""
    records, _ = read_text(tmp_path, text)
    first = synsets(records)["a"]
    assert [sense.synset for sense in entries(records)["vite"].senses] == ["b", "a"]
    assert (first.pos, first.extra, len(entries(records))) == ("r", {"note": "BCS: 3"}, 1)
    assert first.relations[0].extra == {"dc:type": "eng_derivative"}


def test_princetons_indexes_add_order_counts_and_forms(tmp_path):
    files = {
        "data.verb": "00000100 38 v 01 run 0 001 + 00000100 a 0101 01 + 02 00 | move fast\n"
        "00000200 41 v 02 run 1 Lead 0 000 01 + 08 02 | "
        'direct; be "boss" of: "she runs it"- Anon\n',
        "data.adj": "00000100 00 s 01 running(a) 0 000 | in motion\n",
        "index.verb": "run v 2 1 + 2 0 00000200 00000100\n",
        "index.sense": "run%2:41:01:: 00000200 1 7\n",
        "verb.exc": "ran run\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    records, _ = read(tmp_path)
    run, direct = entries(records)["run"], synsets(records)["wordnet-00000200-v"]
    assert run.senses[0].extra == {"dc:identifier": "run%2:41:01::", "Count": [{"text": "7"}]}
    assert run.extra["Form"] == [{"writtenForm": "ran"}]
    assert links(run.senses[1]) == [("derivation", entries(records)["running"].senses[0].id)]
    assert entries(records)["running"].senses[0].extra == {"adjposition": "a"}
    assert (texts(direct.definitions), texts(direct.examples)) == (
        ['direct; be "boss" of'],
        ["she runs it - Anon"],
    )
    assert direct.extra["lexfile"] == "verb.social"
    frames = [frame["subcategorizationFrame"] for frame in records[0].extra["SyntacticBehaviour"]]
    assert frames == ["Somebody ----s", "Somebody ----s something"]


def test_a_database_line_that_is_cut_short_is_named(tmp_path):
    with pytest.raises(InputError, match="line 4"):
        read_text(tmp_path, WNDB + "00000300 05 n 01 katt 0 001 @ 000")


def lexicon(**entry):
    word = {
        "@id": "w",
        "lemma": "cat",
        "partOfSpeech": "wn:noun",
        "sense": {"@id": "s", "synset": "a"},
    } | entry
    synset = {
        "@id": "a",
        "definition": "a feline",
        "relations": [{"relType": "part_holonym", "target": "b"}],
    }
    return json.dumps(
        {"@graph": {"@id": "t", "language": "en", "rights": "CC0", "entry": word, "synset": synset}}
    )


def test_json_is_read_with_older_names_and_without_brackets_round_lists_of_one(tmp_path):
    records, report = read_text(tmp_path, lexicon(colour="red"))
    assert (records[0].license, words(records)) == ("CC0", {"a": ["cat"]})
    assert links(synsets(records)["a"]) == [("holo_part", "b")]
    assert "colour in w" in report


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lexicon(lemma=None), "at or after w: “writtenForm” is missing"),
        (lexicon(sense=[[]]), "each “sense” must be an object"),
        (lexicon()[:-1], "line 1: this is not valid JSON"),
        ('{"@graph": ' + "[" * 100_000, "too deeply"),
    ],
    ids=["no lemma", "wrong shape", "cut short", "depth"],
)
def test_bad_json_is_refused_with_its_place(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "language", "synset_count", "sense_count"),
    [
        ("wn-data-nob.tab", "nb", 4455, 5586),
        ("wn-cldr-orm.tab", "om", 114, 133),
        ("base-concepts-visdic.xml.gz", "", 4689, 11171),
    ],
)
def test_real_wordnets_have_the_counts_of_their_files(name, language, synset_count, sense_count):
    records, _ = read(shared(f"data/wordnets/{name}"))
    assert [record.language for record in records if isinstance(record, Lexicon)] == [language]
    assert len(synsets(records)) == synset_count
    assert sum(len(record.senses) for record in records if isinstance(record, Entry)) == sense_count


@pytest.mark.parametrize(
    ("name", "cure"), [("norwegian-rdf", "words.rdf"), ("ili-map-pwn30.tab.gz", "--ili-map")]
)
def test_real_files_that_are_no_whole_wordnet_say_what_to_do(name, cure):
    with pytest.raises(InputError, match=cure):
        read(shared(f"data/wordnets/{name}"))
