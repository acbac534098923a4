import numpy as np
import pytest

from pipeline import languages
from pipeline.attach.cards import Card, Place, Reason, Word
from pipeline.errors import InputError
from pipeline.files.word_pairs import read_rated_pairs
from pipeline.proposing.merging import merge
from pipeline.vectors.space import Space

ENGLISH = languages.load("en")


def test_a_table_without_a_header_has_its_columns_in_order(tmp_path):
    (file := tmp_path / "list.txt").write_text("gem;jewel;3,9\n")
    assert read_rated_pairs(file) == [("gem", "jewel", 3.9)]


def test_ratings_may_have_a_decimal_comma_but_must_be_numbers(tmp_path):
    (file := tmp_path / "rated.csv").write_text("word1;word2;similarity\ngem;jewel;3,9\n")
    assert read_rated_pairs(file) == [("gem", "jewel", 3.9)]
    file.write_text("word1;word2;similarity\ngem;jewel;nan\n")
    with pytest.raises(InputError, match="line 2"):
        read_rated_pairs(file)


def test_correlations_leave_out_words_without_vectors():
    angles = np.array([0, 0.1, 0.5, 1.5])
    space = Space(list("abcd"), np.stack([np.cos(angles), np.sin(angles)], axis=1))
    result = space.correlation([("a", "b", 9), ("a", "c", 2), ("a", "d", 1), ("a", "z", 5)])
    assert (result.used, result.spearman) == (3, pytest.approx(1))
    assert result.pearson == pytest.approx(np.corrcoef([9, 2, 1], np.cos(angles[1:]))[0, 1])
    assert space.correlation([("a", "b", 9)]).pearson is None


def card(lemma, *places):
    return Card(Word(lemma, "n"), 1, list(places))


def test_the_rankers_order_and_places_stay_first_and_gain_the_patterns_sentence():
    sentence = (Reason("pattern", ("Boats such as kayaks.",)),)
    ranked = [
        card("punt", Place("hypernym", "boat", 0.2)),
        card("kayak", Place("hypernym", "boat", 0.1)),
    ]
    paired = [
        Place("hypernym", target, 0.9, sentence, False, "such as")
        for target in ("new:craft", "boat")
    ]
    cards = merge(ranked, [card("yawl", paired[0]), card("Kayak", *paired)], ENGLISH)
    assert [one.word.lemma for one in cards] == ["punt", "kayak", "yawl"]
    assert cards[1].places == [Place("hypernym", "boat", 0.1, sentence, True, "such as"), paired[0]]


def test_without_the_ranker_a_sure_pair_goes_before_the_papers_score():
    paper, sure, weak = (
        Place("hypernym", target, score, calibrated=False)
        for target, score in zip("abc", (2.5, 0.6, 0.1), strict=True)
    )
    assert merge([card("kayak", paper)], [card("kayak", weak), card("kayak", sure)], ENGLISH)[
        0
    ].places == [
        sure,
        paper,
        weak,
    ]
