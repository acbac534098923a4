"""The list of changes, as it goes upstream."""

import csv

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from pipeline.releasing.entries import Comparison
from pipeline.releasing.lists import as_text
from pipeline.releasing.renaming import with_ids_of
from pipeline.wordnet.differences import differences
from pipeline.wordnet.index import Wordnet
from tests.building import add_card, finish_jobs
from tests.lmf_xml import small_wordnet
from wordnet_app.history.reverting import revert
from wordnet_app.review.deciding import Choice, decide
from wordnet_app.review.details import Details
from wordnet_app.wordnet.editing import actions


@pytest.fixture
def worked(project, synsets, reviewer, owner):
    canoe = synsets["canoe"]
    card = add_card(project, "kayak", ("hypernym", canoe, 0.7))
    choice = Choice(card, "accept", "hypernym", canoe.uid, gloss="a closed canoe")
    choice.example, choice.details = "She rolled it.", Details(example_source="Diaries")
    decide(project, reviewer, [choice])
    actions.write_gloss(project, owner, canoe.pk, "a narrow boat", canoe.gloss)
    revert(actions.write_gloss(project, reviewer, canoe.pk, "undone", "a narrow boat"), reviewer)
    actions.delete(project, owner, synsets["ferry"].pk, reason="It is a service.")
    return project


def exported(path):
    call_command("export_wordnet", project="demo", out=path, only="changes")
    return path.read_text("utf-8-sig")


def test_changes_read_as_entries(worked, tmp_path):
    lines = exported(tmp_path / "changes.txt").splitlines()
    assert [line for line in lines[2:] if line and not line.startswith("  - id:")] == [
        "Entries: 1 new, 1 changed, 1 removed.",
        "== New",
        "- kayak, n: new, a kind of canoe",
        "  - gloss: a closed canoe",
        "  - example: She rolled it.",
        "  - author: reviewer",
        "  - evidence: confidence: 70%; example from Diaries",
        "== Changed",
        "- canoe, n: new gloss",
        "  - gloss: a narrow boat",
        "  - was: a light boat, pointed at both ends",
        "  - author: owner",
        "== Removed",
        "- ferry, n: removed",
        "  - gloss: a boat that carries people across",
        "  - author: owner",
        "  - evidence: reason: It is a service.",
    ]


def test_the_table_keeps_its_columns_and_has_each_rows_entry_beside_them(worked, tmp_path):
    header, *rows = csv.reader(exported(tmp_path / "changes.csv").splitlines())
    assert header[:5] == ["change", "of", "detail", "id", "fits an extension"]
    assert list(dict.fromkeys((row[5], row[8]) for row in rows)) == [
        ("kayak, n: new, a kind of canoe", "reviewer"),
        ("canoe, n: new gloss", "owner"),
        ("ferry, n: removed", "owner"),
    ]


def test_the_page_gives_the_entries(worked, viewer, client_of):
    client = client_of(viewer)
    client.post("/p/demo/export/", {"format": "lmf", "only": "entries"})
    job = finish_jobs()
    assert "kayak, n: new, a kind of canoe" in job.result["notes"]
    text = client.get(f"/p/demo/jobs/{job.pk}/download/").getvalue().decode()
    assert "- **kayak**, n: new, a kind of canoe" in text


def told(before, after):
    return Comparison(before, after).entries(differences(before, after))


def test_a_move_is_told_once_at_the_lower_synset():
    words = {"a": "animal", "b": "beast", "c": "cat"}
    before = Wordnet(small_wordnet(words, "c hypernym a; a hyponym c"))
    after = Wordnet(small_wordnet(words, "c hypernym b; b hyponym c"))
    [entry] = told(before, after)
    assert sorted(entry.phrases) == ["no longer hypernym animal", "now hypernym beast"]


def test_words_stay_text_in_markdown():
    entries = told(Wordnet(small_wordnet({})), Wordnet(small_wordnet({"a": "<b>*x*</b>\n# @me"})))
    assert r"- **\<b\>\*x\*\</b\> \# \@me**, n: new" in as_text("Changes", [], entries)


@st.composite
def wordnets(draw):
    words = st.lists(st.sampled_from(["cat", "dog", "eel", "fox"]), unique=True, max_size=2)
    synsets = draw(st.dictionaries(st.sampled_from("abcde"), words.map(", ".join), min_size=1))
    ends, kinds = st.sampled_from(sorted(synsets)), ["hypernym", "hyponym", "mero_part", "also"]
    links = draw(st.lists(st.tuples(ends, st.sampled_from(kinds), ends), unique=True, max_size=4))
    return Wordnet(small_wordnet(synsets, "; ".join(map(" ".join, links))))


@given(wordnets(), wordnets())
def test_every_difference_is_in_one_entry(before, after):
    gathered = [one for entry in told(before, after) for one in entry.differences]
    assert sorted(map(repr, gathered)) == sorted(map(repr, differences(before, after)))


def test_ids_that_have_changed_places_are_no_change():
    before = Wordnet(small_wordnet({"a": "animal", "b": "cat"}, "b hypernym a"))
    after = Wordnet(small_wordnet({"b": "animal", "a": "cat"}, "a hypernym b"))
    for wordnet in (before, after):
        for synset in wordnet.synsets:
            synset.definitions = [{"text": f"any {wordnet.name(synset.id)}"}]
    assert told(with_ids_of(after, before), after) == []
