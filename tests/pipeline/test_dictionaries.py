import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import formats, limits
from pipeline.dictionaries import DictionarySense, Options, dictd, read_dictionaries
from pipeline.dictionaries.word_classes import part_of_speech
from pipeline.dictionaries.wording import alternatives, equivalents_in
from pipeline.errors import InputError
from pipeline.files.word_list import read_words
from pipeline.wordnet import records
from pipeline.wordnet.report import Report
from tests.shared_data import shared

TOOLBOX = """\\_sh v3.0  400  MDF 4.0

\\lx hund
\\ps n
\\sn 1
\\ge dog
\\de an animal
that barks all night
\\xv Hunden gjør.
\\sd animals
\\sn 2
\\ge mean.person
\\dv slem person
\\ps v
\\de to hound; to follow somebody all day long
\\se hundehus
\\ps n
\\ge kennel

\\lx denne
\\ps dem
\\ge this
"""
LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<!-- exported -->
<lift version="0.13">
<entry><lexical-unit><form lang="nb-fonipa"><text>hʉn</text></form>
  <form lang="nb"><text>hund</text></form></lexical-unit>
  <sense><grammatical-info value="Noun"/>
    <gloss lang="fr"><text>chien</text></gloss><gloss lang="en"><text>dog</text></gloss>
    <definition><form lang="en"><text>an animal that <span>barks</span> all night</text></form>
    </definition>
    <example><form lang="nb"><text>Hunden gjør.</text></form>
      <translation><form lang="en"><text>It barks.</text></form></translation></example>
    <trait name="semantic-domain-ddp4" value="animals"/>
    <subsense><gloss lang="en"><text>scoundrel</text></gloss></subsense></sense></entry>
<entry><lexical-unit><form lang="nb"><text>en</text></form></lexical-unit>
  <trait name="morph-type" value="suffix"/>
  <sense><grammatical-info value="Noun"/><gloss lang="en"><text>DEF</text></gloss></sense></entry>
</lift>
"""
BARKS = "an animal that barks all night"
DOG = DictionarySense("hund", "n", ("dog",), "1", BARKS, BARKS, ("Hunden gjør.",), ("animals",))


@pytest.fixture
def saved(tmp_path):
    def save(text, name="words.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def read(*paths, **options):
    [dictionary] = read_dictionaries(paths, Options("nb", **options))
    return dictionary


def brief(dictionary):
    return [(one.lemma, one.pos, one.sense, *one.translations) for one in dictionary.senses]


def dictd_files(folder, stem, *articles):
    def digits(number):
        return dictd.DIGITS[number // 64] + dictd.DIGITS[number % 64]

    index, data = "", b""
    for article in articles:
        index += f"{article.split()[0]}\t{digits(len(data))}\t{digits(len(article.encode()))}\n"
        data += article.encode()
    (folder / f"{stem}.index").write_text(index, encoding="utf-8")
    (folder / f"{stem}.dict.dz").write_bytes(gzip.compress(data))
    return folder / f"{stem}.index", folder / f"{stem}.dict.dz"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_toolbox_keeps_each_sense_apart_and_counts_other_word_classes(saved, encoding):
    dictionary = read(saved(TOOLBOX.replace("\n", "\r\n"), encoding=encoding))
    assert dictionary.senses[0] == DOG
    assert dictionary.senses[1].gloss == "slem person"
    assert brief(dictionary)[1:] == [
        ("hund", "n", "2", "mean person"),
        ("hund", "v", "1", "to hound"),
        ("hundehus", "n", "1", "kennel"),
    ]
    assert dictionary.notes == ["Senses of other word classes, left out: 1 (dem 1)"]


def test_lift_gives_the_pivots_language_and_leaves_out_affixes(saved):
    dictionary = read(saved(LIFT))
    assert dictionary.senses == [DOG, DictionarySense("hund", "n", ("scoundrel",), "2")]
    assert brief(read(saved(LIFT), pivot_language="fr")) == [("hund", "n", "1", "chien")]


def test_wiktextract_gives_the_projects_language_without_inflected_forms(saved):
    form = {"glosses": ["plural of hund"], "form_of": [{"word": "hund"}]}
    entries = [
        {"word": "Hund", "lang_code": "de", "pos": "noun", "senses": [{"glosses": ["hound"]}]},
        {"word": "hund", "lang_code": "nb", "pos": "noun", "senses": [{"glosses": ["dog (pet)"]}]},
        {"word": "hunder", "lang_code": "nb", "pos": "noun", "senses": [form]},
    ]
    assert brief(read(saved("\n".join(map(json.dumps, entries))))) == [("hund", "n", "1", "dog")]


@pytest.mark.parametrize("pivot", ["en", "en-US"])
def test_wiktextracts_english_entries_give_their_translations(saved, pivot):
    into = [{"code": "nb", "word": "hund", "sense": "animal"}, {"code": "de", "word": "Hund"}]
    entry = {"word": "dog", "lang_code": "en", "pos": "noun", "translations": into}
    assert read(saved(json.dumps(entry)), pivot_language=pivot).senses == [
        DictionarySense("hund", "n", ("dog",), "1", "animal", "animal")
    ]


@pytest.mark.parametrize("heading", ["ro", "RON", "Romanian"])
def test_a_column_may_be_headed_by_any_pivots_language(saved, heading):
    dictionary = read(saved(f"{heading},Norsk\ncâine,hund\n"), pivot_language="ro-RO")
    assert dictionary.senses == [DictionarySense("hund", "", ("câine",))]


def test_a_dictd_dictionary_out_of_english_is_turned_round(tmp_path):
    article = "bank /bæŋk/ <n>\n1. bank 2.\ninstitution\n 3.\nbranch\n2. banke, bank\nsandbank\n"
    dictionary = read(*dictd_files(tmp_path, "freedict-eng-nor", article))
    assert [(one.lemma, one.sense, one.definition) for one in dictionary.senses] == [
        ("bank", "1", "institution"),
        ("bank", "2", "branch"),
        ("banke", "1", "sandbank"),
        ("bank", "3", "sandbank"),
    ]
    assert {one.translations for one in dictionary.senses} == {("bank",)}


def test_a_dictd_dictionary_into_english_needs_both_its_files_whole(tmp_path):
    index, data = dictd_files(tmp_path, "nor-eng", "lokke /l/\n1. entice, lure\n2. call\n")
    assert brief(read(data, index)) == [
        ("lokke", "", "1", "entice", "lure"),
        ("lokke", "", "2", "call"),
    ]
    with pytest.raises(InputError, match="two files"):
        read(index)
    data.write_bytes(gzip.compress(b"lokke"))
    with pytest.raises(InputError, match=r"nor-eng\.index, line 1 points to no article"):
        read(index, data)


@pytest.mark.parametrize(
    "text",
    [
        'Word;Translation;POS\nstrand;"bank (of a river, say), shore";Noun\nlagom;;\n',
        "strand\tbank\tn\nstrand\tshore\tn\nstrand\tBank\tn\n",
        'My list\n\nNorsk,English,pos\nstrand,"bank\nshore",n\n',
        "en\tnb\tpos\nbank\tstrand\tn\nshore\tstrand\tn\n",
    ],
)
def test_a_plain_table_gives_one_record_a_word(saved, text):
    assert brief(read(saved(text))) == [("strand", "n", "", "bank", "shore")]


def test_decomposed_letters_are_composed(saved):
    assert read(saved("\\lx ba\u030at\n\\ge boat\n")).senses[0].lemma == "båt"


def test_the_pivots_words_show_which_way_a_table_runs(saved):
    table = saved("lemma,translation\ndog,hund\ncat,katt\nboat,båt\n")
    english = {"dog", "cat", "boat"}
    assert brief(read(table, in_pivot=english.intersection))[0] == ("hund", "", "", "dog")
    assert brief(read(table, in_pivot=english.intersection, from_pivot=False))[0][0] == "dog"


def test_a_table_with_definitions_gives_a_record_a_sense(saved):
    rows = f"hund\tn\tdog\t{BARKS}\tHunden gjør.\tanimals\nhund\tn\tcur\ta very bad man\t\t\n"
    table = saved("lemma\tpos\ttranslation\tdefinition\texample\tdomain\n" + rows)
    assert read(table).senses[0] == DOG
    assert brief(read(table))[1] == ("hund", "n", "2", "cur")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIFT.replace("</subsense>", ""), "line 13 is not well-formed"),
        ('{"word": "a", "lang_code": "nb"}\n{"word": "b", "la', "line 2 is not a whole JSON"),
        ("\\lx hund\n\\ge dog\n\n\\lx\n\\ge cat\n", "line 4 has no headword"),
        ("\\lx hund\n\\de " + "long " * 3000, "line 1: the definition is longer"),
        ("lemma,translation\n,dog\n", "line 2 has no lemma"),
        ("lemma,colour\nhund,brown\n", "no column headed translation"),
        ("\\lx denne\n\\ps dem\n\\ge this\n", r"no noun, verb.*dem 1"),
    ],
)
def test_a_broken_dictionary_names_its_line(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(text))


def test_a_dictionary_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "DICTIONARY_SENSES", 2)
    with pytest.raises(InputError, match="more than 2 senses"):
        read(saved(TOOLBOX))


@pytest.mark.parametrize(
    ("pos", "names"),
    [
        ("n", ["n.rel.b", "Proper noun", "pn", "f"]),
        ("v", ["vt", "v.itr", "Transitive verb"]),
        ("a", ["adj1", "Adjective", "a"]),
        ("r", ["adv.", "Adverb"]),
        ("", ["", "NA", "n/v"]),
        (None, ["dem", "Pronoun", "verb suffix", "Auxiliary verb"]),
    ],
)
def test_word_classes(pos, names):
    assert {part_of_speech(name) for name in names} == {pos}


@given(st.text("ab ,;()[].\0\n", max_size=30))
def test_whatever_is_written_gives_only_tidy_words(text):
    for word in alternatives(text) + equivalents_in(text):
        assert word
        assert word == " ".join(word.split())
        assert not set(word) & set(",;\0")


def test_a_dictionary_can_be_imported_or_given_as_a_word_list(saved):
    stream = list(formats.read([saved(LIFT)]))
    assert stream[0].language == "nb"
    glosses = [one.definitions[0]["text"] for one in stream if isinstance(one, records.Synset)]
    assert glosses == [BARKS, "scoundrel"]
    words = read_words(saved(LIFT))
    assert [(word.lemma, word.sense) for word in words] == [("hund", "1"), ("hund", "2")]
    table = saved("headword,part of speech,gloss\nkula,vt,eat\nhuyu,dem,this\n")
    report = Report()
    assert [word.pos for word in read_words(table, report=report)] == ["v"]
    assert "huyu (dem)" in report.lines()[0]


@pytest.mark.parametrize(
    ("language", "names", "lemma", "translation"),
    [
        ("apy", ["apalai.lift"], "arimi", "spider monkey"),
        ("bpa", ["daakaka.sfm"], "abwilyep", "sorcerer"),
        ("de", ["kaikki-de.jsonl"], "Fuchs", "fox"),
        ("nb", ["freedict-eng-nor.index", "freedict-eng-nor.dict.dz"], "bikkje", "dog"),
        ("sv", ["freedict-swe-eng.index", "freedict-swe-eng.dict.dz"], "förföra", "tempt"),
    ],
)
def test_real_dictionaries(language, names, lemma, translation):
    paths = [shared(f"data/dictionaries/{name}") for name in names]
    [dictionary] = read_dictionaries(paths, Options(language))
    assert any(one.lemma == lemma and translation in one.translations for one in dictionary.senses)
