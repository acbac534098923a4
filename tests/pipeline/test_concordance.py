import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import languages
from pipeline.text import concordance, store
from tests.corpus_files import saved

LANGUAGE = languages.load("und", {"suffixes": [["s", "", "plural"]]})


def indexed(folder, *contents):
    folders = [folder / f"corpus{number}" for number in range(len(contents))]
    for content, corpus in zip(contents, folders, strict=True):
        store.build([saved(folder, content)], corpus, LANGUAGE)
    store.open_text(folders, LANGUAGE)
    return folders


def test_a_lemma_finds_its_forms_as_they_were_written_in_every_corpus(tmp_path):
    folders = indexed(
        tmp_path, "They sold “Kayaks”, cheaply.", "A kayak sank.\nThey sold “Kayaks”, cheaply."
    )
    assert {line[:3] for line in concordance.examples(folders, "kayak", LANGUAGE)} == {
        ("They sold “", "Kayaks", "”, cheaply."),
        ("A ", "kayak", " sank."),
    }


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("Ice_cream", ["Ice creams", "ice cream"]),
        ("creams", ["creams"]),
        ("*eam", ["Cream", "cream", "dream"]),
        ("ice cr*", ["Ice creams", "ice cream"]),
        ("sorbet", []),
        ("[*", []),
        ("", []),
    ],
)
def test_a_search_finds_forms_lemmas_phrases_and_wildcards_within_sentences(
    tmp_path, query, matches
):
    (folder,) = indexed(tmp_path, "Ice creams melt like ice\nCream is not ice cream, but a dream")
    assert [
        line.match for line in concordance.Search(folder, query, LANGUAGE).lines(0, 9)
    ] == matches


def test_examples_are_readable_and_differ_in_their_company(tmp_path):
    alike = [f"Number {n} is the red kayak for sale today." for n in range(20)]
    others = [
        "We paddled a kayak across the cold fjord.",
        "Her old kayak leaked at both of its ends.",
    ]
    folders = indexed(tmp_path, "\n".join(["kayak", *alike, *others]))
    assert [
        line.sentence for line in concordance.examples(folders, "kayak", LANGUAGE, count=3)
    ] == [alike[0], *others]


def test_examples_of_a_very_common_word_come_from_all_over_the_text(tmp_path):
    folders = indexed(tmp_path, "\n".join(f"{n} the {n}" for n in range(6000)))
    lines = concordance.examples(folders, "the", LANGUAGE)
    assert [line.match for line in lines] == ["the"] * 5
    assert len({int(line.before) // 100 for line in lines}) == 5


def test_in_tagged_text_examples_have_the_right_part_of_speech(tmp_path):
    folders = indexed(tmp_path, "they_PRON fish_VERB\na_DET fish_NOUN")
    assert concordance.examples(folders, "fish", LANGUAGE, "n", count=1)[0].sentence == "a fish"


def test_a_long_sentence_is_cut_around_its_match(tmp_path):
    sentence = "far " * 50 + "kayak" + " away" * 50
    (line,) = concordance.examples(indexed(tmp_path, sentence), "kayak", LANGUAGE)
    assert line[:4] == ("… " + "far " * 18, "kayak", " away" * 18 + " …", sentence)


WORDS = st.lists(st.sampled_from(["a", "b", "c"]), min_size=1, max_size=6).map(tuple)


@settings(max_examples=30)
@given(st.sets(WORDS, min_size=1), WORDS.map(lambda words: words[:2]))
def test_the_index_finds_what_reading_the_text_would(lines, phrase):
    with tempfile.TemporaryDirectory() as scratch:
        (folder,) = indexed(Path(scratch), "\n".join(map(" ".join, sorted(lines))))
        expected = sum(
            line[at : at + len(phrase)] == phrase for line in lines for at in range(len(line))
        )
        assert len(concordance.Search(folder, " ".join(phrase), LANGUAGE)) == expected
