"""Every script's words meet the wordnet's, and keep their spelling."""

import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import languages
from pipeline.attach.cards import Word
from pipeline.attach.choosing import identity
from pipeline.attach.taxonomy import Inventory
from pipeline.patterns import extraction, grammar
from pipeline.text import concordance
from pipeline.text.hebrew import full_spellings
from pipeline.text.normalise import is_plain, normalise, search_key, without_optional_marks
from tests.corpus_making import text_from


def tokens(text):
    return [text.forms[token] for token in text.tokens]


def counts(text):
    """By spelling, as cards would have them."""
    return {text.spelling(key): n for key, n in zip(text.lemmas, text.counts, strict=True)}


@pytest.mark.parametrize(
    ("tag", "one", "other"),
    [
        ("he", "סוּס", "סוס"),
        ("he", "!מִדָּה", "מדה"),
        ("he", "ג׳וק", "ג'וק"),
        ("he", "בֵּית־סֵפֶר", "בית-ספר"),
        ("ar", "أَسَد", "اسد"),
        ("und", "قـــلم", "قلم"),
        ("fa", "کشتی", "كشتي"),
        ("fa", "خانه\u200cها", "خانهها"),
        ("syr", "ܟܬܵܒܵܐ", "ܟܬܒܐ"),
        ("ru", "ёлка", "е\u0301лка"),
        ("am", "ፀሐይ", "ጸሀይ"),
        ("tr", "IŞIK", "ışık"),
        ("az", "İnək", "inək"),
        ("sm", "ʻaiga", "'aiga"),
        ("zh", "图书 馆", "图书馆"),
    ],
)
def test_optional_marks_and_variant_letters_match(tag, one, other):
    key = languages.load(tag).normalise
    assert key(one) == key(other)


@pytest.mark.parametrize(
    ("tag", "one", "other"),
    [
        ("yo", "ọkọ́", "ọkọ̀"),
        ("vi", "má", "ma"),
        ("hi", "कमल", "कमाल"),
        ("th", "ข้าว", "ข่าว"),
        ("dv", "މަސް", "މިސް"),
        ("tr", "SIK", "sik"),
        ("haw", "ʻai", "ai"),
        ("yi", "דאָס", "דאַס"),
        ("ug", "تىل", "تيل"),
        ("ru", "мой", "мои"),
    ],
)
def test_marks_that_make_another_word_still_do(tag, one, other):
    key = languages.load(tag).normalise
    assert key(one) != key(other)


def test_a_search_finds_pointed_words_though_two_pointings_stay_two_lemmas():
    assert search_key("סֵפֶר") == search_key("ספר")
    assert search_key("Işık") == search_key("ışık")
    assert normalise("סֵפֶר") != normalise("סַפָּר")


@settings(max_examples=150, derandomize=True)
@given(st.text(st.characters(categories=["L", "Mn", "Zs"], max_codepoint=0xFFF), max_size=8))
def test_a_key_does_not_depend_on_how_accents_were_composed(word):
    key = languages.load("und").normalise
    assert key(unicodedata.normalize("NFD", word)) == key(unicodedata.normalize("NFC", word))


@pytest.mark.parametrize(
    ("tag", "line", "spelling", "count"),
    [
        ("haw", "ka ʻiole, ka ʻiole, ka ‘iole a me ka iole", "ʻiole", 3),
        ("und", "Paʻakai a paʻakai a pa'akai a paʻakai", "paʻakai", 4),
        ("th", "ลำ ธาร ลำ", "ลำ", 2),
        ("lo", "ໝາ ນ້ຳ ໝາ", "ໝາ", 2),
        ("tr", "İncir var. Bir incir yok. İncir çok.", "incir", 3),
        ("tr", "Irmak var. Irmak yok.", "ırmak", 2),
        ("fr", "L'usine et l’usine d'usine, aujourd'hui", "usine", 3),
        ("fr", "L'usine et l’usine d'usine, aujourd'hui", "aujourd'hui", 1),
        ("it", "dell'acqua e l'acqua", "acqua", 2),
        ("de", "Eine Gabel und zwei Gabeln", "Gabel", 2),
        ("de", "Zwei Häuser", "Haus", 1),
        ("en", "A ﬁsh, a ﬁsh and a fish", "fish", 3),
        ("en", "Some DNA and more DNA", "DNA", 2),
        ("ro", "o ţeavă", "țeavă", 1),
        ("ka", "ძაღლი და ძაღლი", "ძაღლი", 2),
        ("chr", "ᎩᏟ ᎠᎴ ᎩᏟ", "ᎩᏟ", 2),
    ],
)
def test_a_word_is_spelled_in_its_commonest_written_form(tmp_path, tag, line, spelling, count):
    assert counts(text_from(tmp_path, [line], tag)[0])[spelling] == count


def test_a_noun_has_the_capital_that_its_language_gives_it(tmp_path):
    text, _ = text_from(tmp_path, ["Wir essen und essen das Essen."], "de")
    assert [text.spelling("essen", pos) for pos in "nv"] == ["Essen", "essen"]


def test_a_phrase_with_an_elision_meets_the_wordnet_and_is_written_whole(tmp_path):
    text, french = text_from(tmp_path, ["une pomme d’api"], "fr")
    key = french.normalise("pomme d'api")
    assert key == french.normalise(" ".join(tokens(text)[1:]))
    assert text.spelling(key) == "pomme d’api"
    assert concordance.examples([tmp_path / "corpus"], "pomme d'api", french)


def test_an_owner_can_make_a_sign_a_letter():
    language = languages.load("und", {"letters": ":7"})
    assert language.tokeniser.tokenise("ka:na, ba7a ma:") == ["ka:na", ",", "ba7a", "ma:"]
    assert [language.is_word(key) for key in ("ka:na", "ba7a", ":", "77")] == [1, 1, 0, 0]


def test_in_oromo_an_apostrophe_at_the_edge_is_a_quotation_mark():
    assert languages.load("om").tokeniser.tokenise("ʼtaʼeʼ") == ["ʼ", "taʼe", "ʼ"]


@pytest.mark.parametrize(
    ("expected", "between"),
    [
        (["ሰው፡መጣ።", "ውሃ፡ጠጣ።", "ሄደ፡፡", "ቆመ::", "ተኛ"], ""),
        (["घर है।", "पानी है|", "आम है |", "ठीक"], " "),
        (["घर है।", "पानी है॥", "ठीक"], ""),
        (["ძაღლი ყეფს.", "კატა სძინავს."], " "),
        (["ཁྱི་འདུག།", "ཞི་མི་འདུག།"], " "),
        (["他说：「好。」", "我们走吧！？", "对"], ""),
        (["کتا آیا۔", "بلی گئی؟", "ہاں"], " "),
        (["Շունը եկավ:", "Կատուն գնաց։"], " "),
        (["One | Two: Three; Four :: Five"], ""),
    ],
)
def test_sentences_end_at_the_stops_of_their_script(tmp_path, expected, between):
    text, _ = text_from(tmp_path, [between.join(expected)], "und")
    assert [text.sentence(number) for number in range(len(text.starts) - 1)] == expected


@pytest.mark.parametrize(
    "words",
    [
        "我们 喜欢 音乐 。",
        "私 は 学生 です 。",
        "ฉัน ชอบ กิน ข้าว",
        "ຂ້ອຍ ມັກ ແມວ",
        "ខ្ញុំ ទៅ ផ្សារ ។",
        "ကျောင်း သွား မယ် ။",
        "我们 喜欢 Python 和 音乐",
    ],
)
def test_scripts_without_spaces_are_segmented_and_shown_as_written(tmp_path, words):
    written = words.replace(" ", "")
    text, language = text_from(tmp_path, [written], "und")
    assert tokens(text) == words.split()
    assert text.sentence(0) == written
    phrase = "".join(words.split()[:2])
    assert concordance.examples([tmp_path / "corpus"], phrase, language)[0].match == phrase


@pytest.mark.parametrize("divider", [" ", "\u200b"])
def test_text_that_was_segmented_keeps_its_words(tmp_path, divider):
    words = ["我们", "喜欢", "古典音乐", "和", "猫"]
    assert tokens(text_from(tmp_path, [divider.join(words)], "zh")[0]) == words


def test_a_pattern_is_matched_by_keys_and_its_pairs_are_spelled(tmp_path):
    text, language = text_from(tmp_path, ["أشجار أمثال أرز"], "und")
    own = grammar.load("und", {"patterns": [{"name": "like", "notation": "H أمثال LIST"}]})
    (pair,) = extraction.from_lists(text, language, own, tmp_path)
    assert (pair.hyponym, pair.hypernym) == ("أرز", "أشجار")


def test_a_listed_word_with_other_points_is_not_taken_for_the_wordnets():
    hebrew = languages.load("he")
    graph = SimpleNamespace(synsets={}, senses={("סֵפֶר", "n"): [], ("סוס", "n"): []})
    inventory = Inventory(graph, "n", hebrew)
    assert [inventory.has(word) for word in ("סֵפֶר", "ספר", "סוּס", "סַפָּר")] == [1, 1, 1, 0]
    assert identity(Word("סֵפֶר"), hebrew) != identity(Word("סַפָּר"), hebrew)


def test_the_letters_that_skip_normalising_would_not_have_been_changed():
    letters = list(filter(is_plain, map(chr, range(0x2000))))
    assert "å" in letters
    for letter in letters:
        the_long_way = without_optional_marks(normalise(f"a{letter} "))
        assert normalise(f"a{letter}") == the_long_way


def test_a_pointed_hebrew_lemma_gives_its_full_spelling():
    lemmas = ["!סִפּוּר", "פְּעֻלָּה", "צֹרֶךְ", "מִשְׁפָּט", "רֹאשׁ", "שִׁיר", "שָׁלוֹם", "פֹּה", "ספר"]
    in_full = full_spellings(lemmas, languages.load("he"))
    assert in_full == {"סיפור": "ספור", "פעולה": "פעלה", "צורך": "צרך"}
    assert full_spellings(lemmas, languages.load("yi")) == {}
