from pipeline import formats
from pipeline.wordnet.differences import differences, extension
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Lexicon
from tests.lmf_xml import dtd_errors, small_wordnet

BEFORE = Wordnet(small_wordnet({"a": "animal", "b": "cat, moggy", "z": "zebra"}, "b hypernym a"))
AFTER = Wordnet(
    small_wordnet({"a": "animal", "b": "cat, puss", "c": "tom, cat", "z": "zebra"}, "c hypernym b")
)


def test_differences_are_told_in_words():
    assert [
        (d.change, d.subject, d.detail)
        for d in differences(BEFORE, AFTER)
        if not d.change.startswith("word")
    ] == [
        ("sense added", "cat", "in {cat, tom}"),
        ("sense added", "puss", "in {cat, puss}"),
        ("sense added", "tom", "in {cat, tom}"),
        ("relation removed", "{cat, puss}", "hypernym {animal}"),
        ("synset added", "{cat, tom}", "n"),
        ("definition added", "{cat, tom}", "the c"),
        ("relation added", "{cat, tom}", "hypernym {cat, puss}"),
        ("sense removed", "moggy", "in {cat, moggy}"),
    ]


def test_a_wordnet_does_not_differ_from_itself():
    assert list(differences(AFTER, AFTER)) == []


def test_an_extension_holds_the_additions_and_stubs_for_what_they_refer_to(tmp_path):
    heading = Lexicon("ours", "Ours", "en", extends="t", extra={"Extends": {"version": "1.0"}})
    _, *records = extension(BEFORE, AFTER, heading)
    assert {record.id: record.external for record in records} == {
        "cat-n": True,
        "puss-n": False,
        "tom-n": False,
        "b": True,
        "c": False,
    }
    formats.write([heading, *records], tmp_path / "ours.xml")
    assert dtd_errors(tmp_path / "ours.xml") == []
