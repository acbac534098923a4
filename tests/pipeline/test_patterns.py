import random
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.patterns import discovery, extraction, grammar
from pipeline.patterns.grammar import Pattern
from pipeline.patterns.matching import Matcher
from pipeline.patterns.notation import parse
from pipeline.patterns.scoring import score
from pipeline.patterns.tokens import Reader
from pipeline.wordnet.graph import Graph, Node
from tests.corpus_making import text_from, topical_sentences

BASES = [
    "maangoo",
    "timaatima",
    "paappayyaa",
    "kuduraa",
    "muduraa",
    "meeshaa",
    "magaalaa",
    "dhukkuba",
    "nyaata",
    "tajaajila",
]
LITERAL = {"patterns": [pattern | {"on": True} for pattern in grammar.shipped("om")["patterns"]]}
PAPER = [
    (
        "Kuduraaf muduraan keessaayyuu maangoon, timaatimni, abukaadoo fi paappayyaan",
        "kuduraa fi muduraa",
        "maangoo, timaatima, abukaadoo, paappayyaa",
    ),
    (
        "Meeshaalen manaa wantoota akka eelee, barcumaa, siree, wullee, hubboo, akkasumas saayinaa",
        "meeshaa manaa",
        "eelee, barcumaa, siree, wullee, hubboo, saayinaa",
    ),
    (
        "magaalota kanneen akka adaamaa, finfinnee, maqalee, yookin ambo",
        "magaalaa",
        "adaamaa, finfinnee, maqalee, ambo",
    ),
    (
        "dhukkuboonni warri akka qufaa, eedisii, fanxoo, copxoo akkasumas koleeraa",
        "dhukkuba",
        "qufaa, eedisii, fanxoo, copxoo, koleeraa",
    ),
    (
        "boqqoolloo, garbuu, mishingaa akkasumas qamadii dabalatee Midhaan nyaataa",
        "midhaan nyaataa",
        "boqqoolloo, garbuu, mishingaa, qamadii",
    ),
    (
        "tajaajiloota akka nyaataa, iddoo irriibaa, bishaan dhugaatii, geejjibaa kennuun",
        "tajaajila",
        "nyaata, iddoo irriibaa, bishaan dhugaatii, geejjibaa",
    ),
]


def found_in(folder, sentences, tag="en", known=(), overrides=None, **options):
    text, language = text_from(folder, sentences, tag, known)
    return extraction.extract(
        text, language, grammar.load(language.code, overrides), folder, **options
    )


def pairs_in(*arguments, **options):
    return {(pair.hyponym, pair.hypernym) for pair in found_in(*arguments, **options)}


@pytest.mark.parametrize("overrides", [None, LITERAL])
@pytest.mark.parametrize(("sentence", "hypernym", "hyponyms"), PAPER)
def test_each_example_of_the_paper_gives_its_pairs(
    tmp_path, sentence, hypernym, hyponyms, overrides
):
    assert pairs_in(tmp_path, [sentence], "om", BASES, overrides) == {
        (low, hypernym) for low in hyponyms.split(", ")
    }


def test_the_fifth_pattern_as_printed_is_off_until_it_is_switched_on(tmp_path):
    sentences = ["Ancootee, cumboo, waaddii, yookin nyaatni"]
    assert pairs_in(tmp_path, sentences, "om", BASES) == set()
    assert pairs_in(tmp_path, sentences, "om", BASES, LITERAL) == {
        (w, "nyaata") for w in ("ancootee", "cumboo", "waaddii")
    }


def test_a_word_whose_base_form_is_not_attested_stays_as_written(tmp_path):
    assert ("timaatimni", "kuduraaf muduraan") in pairs_in(tmp_path, [PAPER[0][0]], "om")


@pytest.mark.parametrize(
    ("tag", "sentence", "expected"),
    [
        ("om", "Boqqoolloo, garbuu fi qamadii bitan.", ""),
        ("om", "Inni akka dhufu, akka deemus hime.", ""),
        ("om", "meeshaalee of eeggannoo kanneen akka maaskii", "maaskii<meeshaa"),
        ("om", "magaalota gurguddoo akka Adaamaafi Jimmaa", "Adaamaa<magaalaa Jimmaa<magaalaa"),
        ("om", "gandoonni magaalooota akka Adaamaafi Jimmaa", "Adaamaa<magaalaa Jimmaa<magaalaa"),
        (
            "om",
            "magaalota akka Adaamaafi Jimmaa akkasumas Arsii keessatti",
            "Adaamaa<magaalaa Jimmaa<magaalaa",
        ),
        ("om", "Dhaabbileen akka dhaabbatuu fi qabuu", ""),
        ("om", "qufaa fi dhukkuboota biroo", "qufaa<dhukkuba"),
        ("om", "Isheen wantoota akka saamunaa fi kophee bitte.", ""),
        (
            "en",
            "We keep large animals such as the cow, goats (for milk) and sheep.",
            "cow<animal goat<animal sheep<animal",
        ),
        ("en", "Animals, such as dogs, bark at night.", "dog<animal"),
        ("en", "They visit countries in Europe such as Wales.", "Wales<country"),
        ("en", "A kayak is a kind of boat.", "kayak<boat"),
        ("en", "It is a boat.", ""),
        ("en", "He sold things such as boats.", ""),
        ("en", "We saw cats, dogs and horses.", ""),
        ("nb", "Vi spiser epler, pærer og annen frukt.", "eple<frukt pære<frukt"),
        ("nb", "De har mange dyr, f.eks. ku og geit.", "ku<dyr geit<dyr"),
    ],
)
def test_a_sentence_gives_just_its_pairs(tmp_path, tag, sentence, expected):
    assert pairs_in(tmp_path, [sentence], tag, BASES) == {
        tuple(pair.split("<")) for pair in expected.split()
    }


def test_a_surname_keeps_an_ending_that_looks_like_a_case(tmp_path):
    sentences = [
        "Vi så skuespillere som Toby Stephens og Ida Berg.",
        "Han så Stephen.",
        "Hun så Stephen.",
    ]
    assert ("Toby Stephens", "skuespiller") in pairs_in(tmp_path, sentences, "nb")


def test_capitalised_names_are_instances(tmp_path):
    found = found_in(tmp_path, ["We like cities such as New York, and fruits such as figs."])
    assert {pair.hyponym: pair.instance for pair in found} == {"New York": True, "fig": False}


def test_tagged_text_is_read_by_its_tags(tmp_path):
    tagged = (
        "dyr_NOUN slik_ADV som_ADP grå_ADJ {}_NOUN og_CCONJ katt_NOUN jage_VERB mus_NOUN ._PUNCT"
    )
    pairs = pairs_in(tmp_path, [tagged.format("ulv"), tagged.format("rev")], "nb")
    assert pairs == {("ulv", "dyr"), ("rev", "dyr"), ("katt", "dyr")}


@pytest.fixture(scope="module")
def topical(tmp_path_factory):
    folder = tmp_path_factory.mktemp("topical")
    return *text_from(folder, topical_sentences()), grammar.load("en"), folder


def test_the_filter_drops_an_item_that_is_unlike_its_list_and_the_confidence_ranks_it_last(topical):
    every, filtered = (
        [pair[:2] for pair in extraction.extract(*topical, filtered=flag)] for flag in (False, True)
    )
    assert set(every) - set(filtered) == {("plum", "boat")}
    assert [low for low, high in every if high == "boat"][-1] == "plum"


def test_each_pair_is_in_its_sentence(topical):
    found = extraction.extract(*topical)
    assert len(found) == 9
    for pair in found:
        assert all(
            word in topical[0].sentence(pair.sentence)
            for word in (pair.hyponym, pair.hypernym, pair.pattern)
        )


def test_the_prefilter_loses_no_match(tmp_path):
    words = [
        "dogs",
        "cats",
        "boat",
        "Paris",
        "such",
        "as",
        ",",
        "and",
        "other",
        "many",
        "like",
        "is",
        "a",
        "kind",
        "of",
        "are",
        "including",
        "for",
        "example",
        "called",
    ]

    chance = random.Random(1)
    cues = [
        "such as",
        "and many other",
        "is a",
        "are a rare kind of",
        "like other",
        ", for example :",
        "are",
    ]
    sentences = [
        " ".join(chance.choices(words[:4] * 4 + words + cues, k=5)) + "." for _ in range(3000)
    ]
    text, language = text_from(tmp_path, sentences)
    matcher = Matcher(Reader(text, language, english := grammar.load("en")), english.patterns)
    matching = {number for number in range(len(text.starts) - 1) if matcher.in_sentence(number)}
    assert len(matching) > 100
    assert matching <= set(matcher.sentences().tolist())


def test_many_optional_words_cause_no_backtracking(tmp_path):
    text, language = text_from(tmp_path, ["dogs like " + "so " * 400 + "as cats"])
    pattern = Pattern("long", "H like " + "[so] " * 90 + "as LIST")
    assert Matcher(Reader(text, language, grammar.load("en")), [pattern]).in_sentence(0) == []


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("H such as", "one H"),
        ("H such as H", "one H"),
        ("H [like] LIST", "linking word"),
        ("H [such as LIST", "needs its"),
        ("H and / or LIST", "no spaces"),
        ("H:dual like LIST", "H:plural"),
        ("H like LIST:x", "least number"),
        ("H like ^ LIST", "only come first"),
        ("H " + "like " * 200 + "LIST", "at most"),
    ],
)
def test_a_faulty_pattern_is_refused_with_its_cause(notation, cause):
    with pytest.raises(InputError, match=cause):
        parse(notation)


@given(
    st.lists(
        st.sampled_from([*"[]/,*^:2 ", "H", " H ", " LIST ", " X ", "as", " such as ", " as "]),
        max_size=12,
    ).map("".join)
)
def test_any_notation_is_either_refused_or_can_be_matched(topical, notation):
    text, language, english, _ = topical
    try:
        matcher = Matcher(Reader(text, language, english), [Pattern("any", f"H {notation} LIST")])
    except InputError:
        return
    assert all(match.hyponyms for match in matcher.matches())


def test_discovery_finds_the_linking_words_of_seed_pairs_in_a_language_without_data(tmp_path):
    sentences = [
        f"{high} comme {low} ."
        for low, high in [
            ("chat", "bête"),
            ("chien", "bête"),
            ("pomme", "fruit"),
            ("poire", "fruit"),
        ]
    ]
    sentences += [
        "chat mange fruit .",
        "chien mange pomme .",
        "chat mange bête .",
        "pomme mange chat .",
    ]
    text, language = text_from(tmp_path, sentences, "qaa")
    seeds = [("chat", "bête"), ("chien", "bête"), ("pomme", "fruit")]
    best, worse = discovery.discover(Reader(text, language, grammar.load("qaa")), seeds)
    assert (best.notation, best.seeds, best.pairs) == ("H [,] comme LIST", 3, 4)
    assert ("poire", "fruit", "fruit comme poire .") in best.examples
    assert worse.notation == "LIST [,] mange H"
    assert best.precision is worse.precision is None  # the seeds cannot judge what they suggested


def test_a_discovered_patterns_precision_is_judged_by_the_wordnet_alone(tmp_path):
    pairs = [(f"mot{a}{b}", f"genre{a}{b}") for a in "abcdef" for b in "ghijk"]
    text, language = text_from(tmp_path, [f"{high} comme {low} ." for low, high in pairs], "qaa")
    seeds = pairs[:6]
    known = pairs[6:12] + [(low, "fruit") for low, _ in pairs[12:]]
    (found,) = discovery.discover(Reader(text, language, grammar.load("qaa")), seeds, known)
    assert (found.seeds, found.precision) == (6, 1 / 4)


def test_seeds_are_drawn_from_each_top_category_in_turn(topical):
    text, language, *_ = topical
    graph = Graph("en", {top: Node("n", lemmas=[top]) for top in ("animal", "boat")})
    for low, high in (
        ("dog", "animal"),
        ("cat", "animal"),
        ("canoe", "boat"),
        ("kayak", "boat"),
        ("sloop", "boat"),
    ):
        graph.synsets[low] = Node("n", lemmas=[low], hypernyms=[high])
    seeds = discovery.draw_seeds(text, discovery.known_pairs(graph, language, text.lemmas))
    assert {low for low, _ in seeds} == {"dog", "cat", "canoe", "kayak"}
    assert seeds[0][1] != seeds[1][1]


def test_precision_recall_and_f():
    result = score(
        {("a", "x"), ("a", "y"), ("b", "x"), ("z", "x")}, {("a", "x"), ("b", "x"), ("c", "x")}
    )
    assert (result.precision, result.recall, result.f, result.listed_precision) == pytest.approx(
        (1 / 2, 2 / 3, 4 / 7, 2 / 3)
    )


def test_a_reader_is_freed_without_a_collection(tmp_path):
    text, language = text_from(tmp_path, ["Boats such as kayaks and canoes float."])
    with bulk_allocation():
        reader = Reader(text, language, grammar.load("en"))
        assert extraction.find_matches(reader)
        freed = weakref.ref(reader)
        del reader
        assert freed() is None
