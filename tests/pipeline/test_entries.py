import pytest

from pipeline.entries import examples, glosses, relations
from pipeline.entries.cues import FOLDER, cues_of
from pipeline.text import concordance
from pipeline.wordnet.relations import SENSE_RELATIONS
from tests.corpus_making import text_from


def defined(folder, sentences, term="exoplanet", tag="en", hypernyms=()):
    _text, language = text_from(folder, sentences, tag)
    lines = concordance.openings([folder / "corpus"], term, language)
    return glosses.definitions(lines, cues_of(language.code), language, hypernyms)


@pytest.mark.parametrize(
    ("sentence", "aliases"),
    [
        ("An exoplanet is a planet of another star.", ()),
        ("In modern astronomy, an exoplanet is a planet of another star.", ()),
        (
            "An exoplanet (or extrasolar planet) is a planet of another star.",
            ("extrasolar planet",),
        ),
        ("An exoplanet, also called an exoworld, is a planet of another star.", ("exoworld",)),
        ("An exoworld (or exoplanet) is a planet of another star.", ("exoworld",)),
        ("An exoplanet or exoworld refers to a planet of another star.", ("exoworld",)),
    ],
)
def test_a_defining_sentence_gives_a_gloss_and_other_names(tmp_path, sentence, aliases):
    assert defined(tmp_path, [sentence]) == [("a planet of another star", sentence, aliases)]


@pytest.mark.parametrize(
    "sentence",
    [
        "The nearest exoplanet is a planet of a red star.",
        "An exoplanet is hard to see from here.",
        "The exoplanet is a giant.",
        "An exoplanet is a planet that may be one of these:",
        "An exoplanet hunter is a person with a telescope.",
    ],
)
def test_other_sentences_give_none(tmp_path, sentence):
    assert defined(tmp_path, [sentence]) == []


def test_the_definition_that_names_the_hypernym_comes_first(tmp_path):
    sentences = ["An exoplanet is a joy to find.", "Exoplanets are planets of other stars."]
    found = defined(tmp_path, sentences, hypernyms=["planet"])
    assert [one.gloss for one in found] == ["planets of other stars", "a joy to find"]


def test_a_language_without_cues_goes_by_the_hypernym(tmp_path):
    sentences = ["Kajakki on kapea vene, jota melotaan istuen.", "Kajakki on aina hyvä lahja."]
    found = defined(tmp_path, sentences, "kajakki", "fi", ["vene"])
    assert [one.gloss for one in found] == ["vene, jota melotaan istuen"]


@pytest.mark.parametrize(
    ("hypernym", "code", "beginning"),
    [("animal", "en", "an animal "), ("unit", "en", "a unit "), ("vene", "fi", "vene ")],
)
def test_a_gloss_is_begun_from_the_hypernym(hypernym, code, beginning):
    assert glosses.begun_from(hypernym, "n", cues_of(code)) == beginning


def test_whole_short_plain_sentences_are_the_best_examples():
    sentences = [
        "She paddled her kayak across the lake.",
        "In 1936 the kayak of Gregor Hradetzky (Austria) won.",
        "and a kayak was seen on the shore",
        "A kayak | 20px | is on the lake.",
    ]
    lines = [concordance.Line("", "kayak", "", sentence) for sentence in sentences]
    assert examples.best_first(reversed(lines)) == lines


def test_relatives_are_found_by_spelling_in_both_directions():
    def relatives(lemma, pos):
        return relations.relatives_by_spelling(lemma, pos, cues_of("en"))

    assert ("derivation", "nerdy", "a") in relatives("nerdiness", "n")
    assert ("derivation", "nerdiness", "n") in relatives("nerdy", "a")
    assert ("pertainym", "nerdy", "a") in relatives("nerdily", "r")
    assert ("derivation", "wit", "a") not in relatives("witness", "n")


@pytest.mark.parametrize("code", [path.stem for path in FOLDER.glob("*.toml")])
def test_every_shipped_formation_is_a_relation_of_senses(code):
    for relation, source, target in cues_of(code).formations:
        assert relation in SENSE_RELATIONS
        assert {source.pos, target.pos} <= set("nvar")


def test_only_what_all_of_enough_sisters_have_is_shared():
    assert relations.shared_by(["ab", "bc", "b"], 3) == {"b"}
    assert relations.shared_by(["ab", "bc"], 3) == set()
    assert relations.shared_by([]) == set()
