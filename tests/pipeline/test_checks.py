import pytest

from pipeline.wordnet.checks import CHECKS, run_checks
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Relation, Sense, Synset
from pipeline.wordnet.statistics import Counts, statistics
from tests.lmf_xml import small_wordnet


def healthy():
    links = "b hypernym a; a hyponym b; c hypernym b; b hyponym c"
    return small_wordnet({"a": "animal", "b": "cat, puss", "c": "tom"}, links)


def change(id, /, **values):
    def apply(records):
        wordnet = Wordnet(records)
        thing = next(thing for thing in [*records, *wordnet.senses] if thing.id == id)
        for name, value in values.items():
            setattr(thing, name, value)

    return apply


def link(source, kind, target):
    return lambda records: (
        Wordnet(records).synset_by_id[source].relations.append(Relation(kind, target))
    )


def add(record):
    return lambda records: records.append(record)


FAULTS = {
    "E101": (change("tom-n", id="cat-n"), ["cat-n"]),
    "E102": (change("tom-n", id="1 tom"), ["1 tom"]),
    "E103": (change("tom-n", pos="noun"), ["tom-n"]),
    "W201": (add(Entry("dog-n", "dog", "n")), ["dog-n"]),
    "W202": (change("tom-n", senses=[Sense("x", "c"), Sense("y", "c")]), ["c"]),
    "W203": (change("puss-n", lemma="cat"), ["b"]),
    "E204": (change("puss-b", synset="gone"), ["puss-b"]),
    "W205": (change("tom-n", pos="v"), ["c"]),
    "W301": (add(Synset("d", "v")), ["d"]),
    "W302": (lambda records: [change(id, ili="i1")(records) for id in "ab"], ["a", "b"]),
    "W303": (change("a", ili="in", extra={"ILIDefinition": {"text": "too short"}}), ["a"]),
    "W304": (change("a", ili="i1", extra={"ILIDefinition": {"text": "needless"}}), ["a"]),
    "W305": (change("a", definitions=[{"text": " "}]), ["a"]),
    "W306": (change("a", examples=[{"text": ""}]), ["a"]),
    "W307": (change("a", definitions=[{"text": "the b"}]), ["a", "b"]),
    "W308": (change("a", definitions=[]), ["a"]),
    "E401": (link("a", "also", "gone"), ["a"]),
    "W402": (change("tom-c", relations=[Relation("antonym", "a")]), ["tom-c"]),
    "W403": (link("b", "hypernym", "a"), ["b"]),
    "W404": (link("a", "mero_part", "c"), ["c"]),
    "W501": (change("c", pos="v"), ["c"]),
    "W502": (link("a", "also", "a"), ["a"]),
    "W503": (link("a", "hypernym", "c"), ["a"]),
    "W504": (link("c", "hypernym", "a"), ["c"]),
    "W505": (link("b", "instance_hypernym", "a"), ["c"]),
    "W507": (link("c", "instance_hypernym", "b"), ["c"]),
    "W506": (add(Synset("d", "n")), ["a", "d"]),
}


def test_a_healthy_wordnet_has_only_its_top_noun():
    assert run_checks(Wordnet(healthy())) == {"W506": [("a", "")]}


@pytest.mark.parametrize("code", CHECKS)
def test_each_check_finds_its_fault(code):
    damage, places = FAULTS[code]
    damage(records := healthy())
    assert [id for id, _ in run_checks(Wordnet(records))[code]] == places


def test_only_a_real_interlingual_id_may_not_repeat():
    synsets = [
        Synset(f"s{number}", "n", ili)
        for number, ili in enumerate(["in", "in", "", "", "i1", "i1"])
    ]
    assert run_checks(Wordnet(healthy() + synsets))["W302"] == [("s4", "i1"), ("s5", "i1")]


def test_a_sense_relation_that_has_no_inverse_between_senses_needs_none():
    change("tom-c", relations=[Relation("agent", "cat-b")])(records := healthy())
    assert "W404" not in run_checks(Wordnet(records))


def test_statistics_count_words_by_part_of_speech():
    records = small_wordnet({"a": "animal", "b": "cat, puss", "c": "cat"}, "a hyponym b")
    records += [Entry("red-s", "red", "s", [Sense("red-d", "d")]), Synset("d", "")]
    assert statistics(Wordnet(records)) == {
        "n": Counts(lemmas=3, synsets=3, senses=4, monosemous=2, polysemous=1, top_nodes=2),
        "a": Counts(1, 1, 1, 1, 0, 1),
        "total": Counts(4, 4, 5, 3, 1, 3),
    }
