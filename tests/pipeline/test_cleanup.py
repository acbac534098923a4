from pipeline.wordnet import cleanup
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.integrity import repaired, verified
from pipeline.wordnet.records import Entry, Sense
from pipeline.wordnet.report import Report
from tests.lmf_xml import small_wordnet


def test_hypernyms_are_linked_past_removed_multiword_expressions():
    synsets = {
        "a": "thing",
        "b": "living thing",
        "c": "wild_animal",
        "d": "cat, house cat",
        "e": "",
    }
    plan = cleanup.remove_multiwords(
        Wordnet(small_wordnet(synsets, "b hypernym a; c hypernym b; c hyponym d"))
    )
    assert plan.synsets == {"b", "c"}
    assert plan.entries == {"living_thing-n", "wild_animal-n", "house_cat-n"}
    assert plan.link == [("d", "hypernym", "a"), ("a", "hyponym", "d")]


def test_names_are_instances_and_capitalised_nouns():
    synsets = {"a": "city, town", "b": "Oslo", "c": "hood", "d": "T-shirt"}
    assert cleanup.remove_names(
        Wordnet(small_wordnet(synsets, "c instance_hypernym a"))
    ).synsets == {"b", "c"}


def test_capitals_mark_no_names_in_a_language_that_gives_every_noun_one():
    wordnet = Wordnet(small_wordnet({"a": "Stadt, Ort", "b": "Bonn"}, "b instance_hypernym a"))
    assert cleanup.remove_names(wordnet).synsets == {"b"}


def test_repair_opens_cycles_and_removes_what_repeats_or_leads_nowhere():
    links = "a hypernym b; b hypernym a; a also gone; a also a; b also a; b also a"
    plan = cleanup.repair_structure(Wordnet(small_wordnet({"a": "cat", "b": "dog"}, links)))
    assert {("a", "also", "gone"), ("a", "also", "a"), ("b", "hypernym", "a")} <= plan.unlink
    assert ("a", "hypernym", "b") not in plan.unlink
    assert plan.repeated == {("b", "also", "a")}


def test_repair_on_import_keeps_every_word_and_says_what_it_did():
    records = small_wordnet({"1:a": "cat", "b": "dog"}, "b also 1:a")
    records.insert(1, Entry("dog-n", "hound", "noun", [Sense("dog-b", "gone")]))
    wordnet = Wordnet(verified(repaired(records, report := Report())))
    assert wordnet.lemmas == {"gone": ["hound"], "_1-003a-a": ["cat"], "b": ["dog"]}
    assert wordnet.synset_links == [("b", "also", "_1-003a-a")]
    assert sorted(report.counts.values()) == [1, 1, 2, 2]
