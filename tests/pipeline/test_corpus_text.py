"""Tokens, sentences, repeats and base forms."""

import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pipeline import languages, limits
from pipeline.errors import InputError
from pipeline.text import building, concordance, store
from pipeline.text.segmentation import has_runs
from pipeline.text.tokens import visible
from tests.corpus_files import RUNNING, WITH_TAGS, saved, zipped

BARE = languages.load("und")
tokenise = BARE.tokeniser.tokenise


def opened(folder, *contents, language=BARE, known=()):
    folders = [folder / f"corpus{number}" for number in range(len(contents))]
    for content, corpus in zip(contents, folders, strict=True):
        store.build([saved(folder, content)], corpus, language)
    return store.open_text(folders, language, known)


def sentences(text):
    return [text.sentence(number) for number in range(len(text.starts) - 1)]


def lemmas(text):
    return {form: text.lemmas[lemma] for form, lemma in zip(text.forms, text.lemma_of, strict=True)}


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("हिन्दी भाषा।", "हिन्दी भाषा ।"),
        ("ọ̀rọ̀, ng'ombe", "ọ̀rọ̀ , ng'ombe"),
        ("'re’ee' ta´e ʻohana taʼ", "' re’ee ' ta´e ʻohana taʼ"),
        ("ta꞉na kaː ma˥˩ ka:na", "ta꞉na kaː ma˥˩ ka : na"),
        ('ג׳ירפה תנ״ך צה"ל "אב"', 'ג׳ירפה תנ״ך צה"ל " אב "'),
        ("ទឹក\u200bផ្ទះ។", "ទឹក ផ្ទះ ។"),
        ("(socru-meu)--da", "( socru-meu ) - - da"),
        ("e.g., f.eks. 3,5 end.Next", "e.g. , f.eks. 3,5 end . Next"),
        ("see https://example.org/a?b=1, @user", "see https://example.org/a?b=1 , @user"),
        ("می\u200cروم", "می\u200cروم"),
        ("hy\u00adphen\x00ated", "hyphenated"),
        ("我 喜欢 狗", "我 喜欢 狗"),
    ],
)
def test_a_word_is_letters_with_their_marks_and_inner_signs(text, tokens):
    assert tokenise(text) == tokens.split()


@pytest.mark.parametrize(
    "expected",
    [
        [
            "Dr. Who met J. Smith, e.g. In Oslo.",
            '"Why?" he asked.',
            "It was 3.5 m long!",
            "(Really.)",
            "Yes",
        ],
        ["यह घर है।", "वह कुत्ता है।"],
        ["ሰላም ነው።", "ውሻ ነው።"],
    ],
)
def test_sentences_end_at_full_stops_but_not_at_abbreviations(tmp_path, expected):
    store.build([saved(tmp_path, " ".join(expected))], tmp_path / "corpus", languages.load("en"))
    assert sentences(store.open_text([tmp_path / "corpus"], BARE)) == expected


def test_text_without_spaces_has_sentences_and_no_token_past_the_limit(tmp_path):
    text = opened(tmp_path, "我喜欢狗。他喜欢猫。\n" + "ภาษาไทย" * 100 + "\n" + "ab" * 99)
    assert sentences(text) == ["我喜欢狗。", "他喜欢猫。", "ภาษาไทย" * 100, "ab" * 99]
    assert max(map(len, text.forms)) == limits.TOKEN_CHARACTERS


@settings(max_examples=60)
@given(st.text(max_size=80))
def test_any_line_comes_back_as_it_was_written(line):
    line = "Once: " + " ".join(line.split())
    with tempfile.TemporaryDirectory() as folder:
        store.build([saved(Path(folder), line.encode("utf-8-sig"))], Path(folder, "corpus"), BARE)
        assume(not store.Stored(Path(folder, "corpus")).facts["repeated"])
        text = store.open_text([Path(folder, "corpus")], BARE)
        assert "".join(sentences(text)).replace(" ", "") == visible(line).replace(" ", "")
        assume(not has_runs(line))
        assert [text.forms[token] for token in text.tokens] == tokenise(line)


def test_all_of_a_line_of_12000_tokens_is_kept_in_short_sentences(tmp_path):
    text = opened(tmp_path, "one two " * 6000)
    assert text.counts.tolist() == [6000, 6000]
    assert max(text.starts[1:] - text.starts[:-1]) == 500


def test_repeats_count_once_within_and_across_corpora(tmp_path):
    text = opened(tmp_path, "A dog.\nA cat.\nA dog.", "A cat.\nCat a.\ndog A.", "A dog.")
    assert sentences(text) == ["A dog.", "A cat.", "Cat a.", "dog A."]
    assert dict(zip(text.lemmas, text.counts, strict=True)) == {"a": 4, "dog": 2, "cat": 2, ".": 4}


def test_a_sentence_is_a_repeat_however_its_accents_were_composed(tmp_path):
    assert sentences(opened(tmp_path, "Un thé.\nUn the\u0301.")) == ["Un thé."]


def test_of_a_raw_and_a_tagged_copy_the_tagged_one_counts(tmp_path):
    text = opened(tmp_path, RUNNING["plain"], WITH_TAGS["conllu"])
    assert len(text.tokens) == 11
    assert "" not in text.tags


def test_working_in_small_blocks_gives_the_same_files(tmp_path, monkeypatch):
    path = saved(
        tmp_path,
        "\n".join(f"Line {n % 40}, of {n % 7} words. And (then) {n % 3} more!" for n in range(300)),
    )
    store.build([path], tmp_path / "whole", BARE)
    for name in "scanner.BATCH", "scanner.REMEMBERED_CHUNKS", "joining.BLOCK", "index.BLOCK":
        monkeypatch.setattr(f"pipeline.text.{name}", 13)
    store.build([path], tmp_path / "blocks", BARE)
    for file in (tmp_path / "whole").iterdir():
        assert (tmp_path / "blocks" / file.name).read_bytes() == file.read_bytes(), file.name


def test_a_stored_corpus_is_divided_again_as_its_file_would_be(tmp_path):
    files = [
        saved(tmp_path, "L'eau ka:na. 我们喜欢音乐。\nDr. Who, (again)...", "raw"),
        saved(tmp_path, WITH_TAGS["conllu"], "tagged"),
    ]
    language = languages.load("fr", {"letters": ":"})
    first = store.build(files, tmp_path / "old", BARE)
    again = building.retokenise(tmp_path / "old", language)
    assert again == store.build(files, tmp_path / "new", language) != first
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new", "old", "raw", "tagged"]


@pytest.mark.skipif(sys.platform != "linux", reason="lists open files as Linux does")
def test_no_file_stays_open_after_a_failure_nor_one_for_each_corpus(tmp_path):
    def open_files():
        return [
            path for path in Path("/proc/self/fd").iterdir() if tmp_path in path.resolve().parents
        ]

    with pytest.raises(InputError) as held:
        store.build([saved(tmp_path, zipped({"a.pdf": "%PDF-"}))], tmp_path / "corpus", BARE)
    assert held.value
    assert not open_files()

    text = opened(tmp_path, *(f"A dog {number}." for number in range(20)))
    searches = [concordance.Search(folder, "dog", BARE) for folder in tmp_path.glob("corpus*")]
    concordance.leave_out_repeats(searches)
    assert sum(len(search.lines(0, 9)) for search in searches) == len(text.starts) - 1 == 20
    assert len(open_files()) < 10


def test_a_corpus_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.text.scanner.BATCH", 2)
    monkeypatch.setattr(limits, "CORPUS_TOKENS", 5)
    with pytest.raises(InputError, match="at most 5 tokens"):
        opened(tmp_path, "a b c\nd e f\ng h i")


def test_english_forms_find_their_lemmas_unless_the_wordnet_holds_them(tmp_path):
    written = "The children were running. Glasses of zorbs, a zorb, a blarks and NS are Adams's."
    found = lemmas(
        opened(tmp_path, written, language=languages.load("en"), known={"glasses", "are"})
    )
    expected = {
        "children": "child",
        "running": "run",
        "zorbs": "zorb",
        "Glasses": "glasses",
        "are": "be",
    }
    assert found.items() >= (expected | {"blarks": "blarks", "NS": "ns"}).items()


def test_old_romanian_spellings_meet_the_new(tmp_path):
    found = lemmas(opened(tmp_path, "Ştiinţa pămîntului, lăutarĭ", language=languages.load("ro")))
    assert list(found.values()) == ["știință", "pământ", ",", "lăutar"]


@pytest.mark.parametrize(
    ("form", "base"),
    [
        ("maangoon", "maangoo"),
        ("timaatimni", "timaatima"),
        ("Kuduraaf", "kuduraa"),
        ("Meeshaalen", "meeshaa"),
        ("magaalota", "magaalaa"),
        ("dhukkuboonni", "dhukkuba"),
        ("tajaajiloota", "tajaajila"),
        ("barattootaaf", "barataa"),
        ("re’eewwan", "re'ee"),
    ],
)
def test_an_oromo_suffix_comes_off_only_where_the_base_is_attested(tmp_path, form, base):
    oromo = languages.load("om")
    assert lemmas(opened(tmp_path, form, language=oromo))[form] == oromo.normalise(form)
    assert lemmas(opened(tmp_path, form, language=oromo, known={base}))[form] == base
    assert lemmas(opened(tmp_path, form, base, language=oromo))[form] == base


def test_a_stray_base_does_not_swallow_a_common_word_and_length_is_meaning(tmp_path):
    text = opened(tmp_path, "bishaan " * 5 + "bishaa lafa laafaa", language=languages.load("om"))
    assert text.lemmas == ["bishaan", "bishaa", "lafa", "laafaa"]


def test_rules_that_lead_in_a_circle_end(tmp_path):
    language = languages.load("und", {"suffixes": [["a", "o", ""], ["o", "a", ""]]})
    assert set(opened(tmp_path, "gata gato", language=language).lemmas) <= {"gata", "gato"}


def test_the_fingerprint_follows_the_lemmas_and_nothing_else(tmp_path):
    oromo = languages.load("om")
    first = opened(tmp_path, "maangoon", language=oromo).fingerprint
    assert store.open_text([tmp_path / "corpus0"], oromo, {"farda"}).fingerprint == first
    assert store.open_text([tmp_path / "corpus0"], oromo, {"maangoo"}).fingerprint != first


def test_a_far_commoner_base_overrules_the_dictionary(tmp_path):
    norwegian = languages.load("nb")
    assert (
        lemmas(opened(tmp_path, "filmer " + "film " * 10, language=norwegian))["filmer"] == "film"
    )


def test_a_language_with_only_a_dictionary_finds_the_attested_bases_of_compounds(tmp_path):
    found = lemmas(
        opened(
            tmp_path, "perros, superperros, superperro, zorbamientos", language=languages.load("es")
        )
    )
    assert [found[form] for form in ("perros", "superperros", "zorbamientos")] == [
        "perro",
        "superperro",
        "zorbamientos",
    ]
