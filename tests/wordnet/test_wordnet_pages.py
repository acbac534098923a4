import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from pipeline import formats
from pipeline.wordnet.report import Report
from tests.building import add_card, add_synsets
from tests.editing import edit, imported, keys_by_id, parents_of, shown
from tests.lmf_xml import EVERYTHING, small_wordnet
from wordnet_app.exchange.importing import import_records
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Synset
from wordnet_app.wordnet.browsing.outline import outline_of
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.editing import actions
from wordnet_app.wordnet.pivots import set_pivot

HTMX = {"HX-Request": "true"}


def url(name, *keys):
    return reverse(name, args=["demo", *keys])


@pytest.fixture
def client(client_of, reviewer):
    return client_of(reviewer)


def found(project, typed):
    return [shown(key).name for key in search_synsets(project.wordnet_id, typed)]


def test_search_forgives_case_accents_and_underscores_and_puts_the_word_itself_first(project):
    add_synsets(
        project, [(lemma, None, "") for lemma in ["gran señor", "señorita", "Señor", "sen", "100%"]]
    )
    assert found(project, " SENOR") == ["Señor", "señorita", "gran señor"]
    assert found(project, "gran_se") == ["gran señor"]
    assert found(project, "%") == found(project, "\0") == []


def test_search_gives_every_sense_of_the_word_itself(project):
    add_synsets(project, [("line", None, "")] * 25 + [("linen", None, "")])
    assert found(project, "line") == ["line"] * 25


def test_search_finds_an_id_and_an_interlingual_id(project):
    import_records(project, formats.read([EVERYTHING]), Report())
    assert found(project, "all-canoe") == ["canoe"]
    assert found(project, "i1") == ["bark"]


def test_a_word_that_is_not_found_can_be_added(client, synsets):
    page = client.get(url("wordnet"), {"q": "<kayak>"}, headers=HTMX).text
    assert "?lemmas=%3Ckayak%3E" in page
    assert "<kayak>" not in page


def test_the_outline_follows_edits_and_reverts(project, synsets):
    assert outline_of(project).tops_by_pos == {"n": [synsets["entity"].pk]}
    _, loose = actions.add(project, None, ["row"], "v")
    deleted = actions.delete(project, None, synsets["entity"].pk)
    outline = outline_of(project)
    assert outline.tops_by_pos == {"n": [synsets["boat"].pk, synsets["animal"].pk], "v": [loose.pk]}
    assert (outline.synsets, outline.senses, outline.glossless) == (8, 10, {loose.pk})
    revert(deleted, None)
    assert outline_of(project).tops_by_pos["n"] == [synsets["entity"].pk]


def test_the_outline_notices_an_import(project):
    assert outline_of(project).synsets == 0
    imported(project, {"a": "cat"})
    assert outline_of(project).synsets == 1


def test_a_long_level_of_the_tree_comes_in_pages_in_alphabetical_order(client, project):
    synsets = add_synsets(
        project, [("top", None, ""), *((f"w{99 - n:02}", "top", "") for n in range(70))]
    )
    pages = [
        client.get(url("branches", synsets["top"].pk), {"page": n}, headers=HTMX).context["page"]
        for n in (1, 2)
    ]
    assert [synset.name for page in pages for synset in page] == [f"w{n}" for n in range(30, 100)]
    assert len(pages[0]) == 60


def test_every_page_of_a_wordnet_with_a_cycle_finishes(client, project):
    keys = imported(
        project,
        {"a": "one", "b": "two", "c": ""},
        "a hypernym b; b hypernym a; c hypernym c; c also far",
    )
    for name in ("synset", "edit_synset", "move_synset", "merge_synset", "delete_synset"):
        assert {client.get(url(name, key)).status_code for key in keys.values()} == {200}
    assert "two" in client.get(url("wordnet"), {"q": "one"}).text


def test_the_pages_show_relations_from_either_end(client, project):
    import_records(project, formats.read([EVERYTHING]), Report())
    keys = keys_by_id(project)
    boat = client.get(url("synset", keys["all-boat"])).text
    for text in (
        "see also",
        "(used for)",
        "related form",
        "et  lite",
        "row the boat",
        "canoe",
        "noun.artifact",
    ):
        assert text in boat
    assert "← see also" in client.get(url("synset", keys["all-dish"])).text
    assert "← topic" in client.get(url("synset", keys["all-sailing"])).text
    word = client.get(url("entry", Entry.objects.get(uid="all-boat-n").pk)).text
    for text in ("bəʊt", "boats", "&lt;boat&gt;", "metaphor", "(verb)"):
        assert text in word


def test_waiting_proposals_are_dashed_in_and_can_be_ticked(client, project, synsets):
    canoe = synsets["canoe"]
    kayak = add_card(project, "kayak", ("hypernym", canoe, 0.7))
    add_card(project, "watercraft", ("hyponym", canoe, 0.4))
    page = client.get(url("synset", canoe.pk))
    sides = {
        side: [(node.name, node.style) for node in nodes]
        for side, nodes in page.context["graph"]["sides"]
    }
    assert sides == {
        "left": [("boat", "hierarchy"), ("watercraft", "proposed")],
        "right": [("dugout", "hierarchy"), ("kayak", "proposed")],
    }
    tick = f"{kayak.pk} hypernym {canoe.uid}"
    assert f'value="{tick}"' in page.text
    client.post(url("decide_many"), {"place": tick, "verdict": "accept"})
    assert [child.name for child in shown(canoe.pk).children] == ["dugout", "kayak"]


def test_a_pivots_synset_is_shown_but_not_edited(client, project):
    pivot = set_pivot(
        project, small_wordnet({"a": "cat", "b": "animal"}, "a hypernym b"), {}, Report()
    )
    key = Synset.objects.get(wordnet=pivot, uid="a").pk
    assert "in the pivot" in client.get(url("synset", key)).text
    assert client.get(url("edit_synset", key)).status_code == 404


def test_a_refused_form_keeps_what_was_typed(client, synsets):
    boat = synsets["boat"].pk
    seen = client.get(url("edit_synset", boat)).context["seen"]
    typed = {
        "seen": seen,
        "definition": "my new gloss",
        "kind": "hypernym",
        "target": synsets["dugout"].pk,
    }
    page = client.post(url("edit_synset", boat), typed)
    assert (page.status_code, "my new gloss" in page.text, "cycle" in page.text) == (
        422,
        True,
        True,
    )


def test_a_relation_that_was_begun_is_not_dropped_silently(client, synsets):
    seen = client.get(path := url("edit_synset", synsets["dog"].pk)).context["seen"]
    assert (
        "choose it from the list"
        in client.post(path, {"seen": seen, "kind": "also", "find": "fish"}).text
    )


def test_a_colleagues_edit_is_not_overwritten_unseen(client, project, synsets):
    dog = synsets["dog"].pk
    seen = client.get(url("edit_synset", dog)).context["seen"]
    edit(project, dog, definitions=["theirs"])
    assert (
        "while you were editing"
        in client.post(url("edit_synset", dog), {"seen": seen, "definition": "mine"}).text
    )
    assert "meanwhile" in client.post(url("save_gloss", dog), {"gloss": "mine"}).text
    assert shown(dog).gloss == "theirs"


@pytest.mark.parametrize("target", ["", "x", "9" * 30, "7"])
def test_a_move_to_nowhere_is_explained(client, synsets, target):
    assert client.post(url("move_synset", synsets["dog"].pk), {"target": target}).status_code == 422
    assert parents_of(synsets["dog"].pk) == ["animal"]


@pytest.mark.parametrize(
    "name", ["edit_synset", "move_synset", "merge_synset", "delete_synset", "save_gloss"]
)
def test_a_viewer_cannot_edit(client_of, viewer, synsets, name):
    assert client_of(viewer).post(url(name, synsets["dog"].pk)).status_code == 403


def test_another_projects_synset_is_not_found(client_of, outsider, synsets):
    for name in ("synset", "branches", "edit_synset", "delete_synset"):
        assert (
            client_of(outsider).get(reverse(name, args=["other", synsets["dog"].pk])).status_code
            == 404
        )


def test_the_synsets_without_a_gloss_are_listed_newest_first(client, project, synsets):
    old, new = (actions.add(project, None, [lemma], "n")[1].pk for lemma in ("punt", "raft"))
    assert [synset.pk for synset in client.get(url("glossless")).context["synsets"]] == [new, old]
    client.post(url("save_gloss", new), {"gloss": "logs tied together"})
    assert [synset.pk for synset in client.get(url("glossless")).context["synsets"]] == [old]


@pytest.mark.parametrize("size", [1, 8])
def test_a_pages_queries_do_not_grow_with_what_it_shows(client, project, synsets, size):
    boat = synsets["boat"]
    for number in range(size):
        _, new = actions.add(
            project, None, [f"boat {number}", "vessel"][: 1 + (number == 0)], "n", parent=boat.pk
        )
        change = edit(project, new.pk, kind="also", target=boat.pk)
        add_card(project, f"ship {number}", ("hypernym", boat, 0.5))
    outline_of(project)
    pages = {
        url("home"): 19,
        url("wordnet"): 11,
        url("wordnet") + "?q=boat": 18,
        url("synset", boat.pk): 21,
        url("edit_synset", boat.pk): 14,
        url("entry", Entry.objects.get(lemma="vessel").pk): 15,
        url("glossless"): 8,
        url("history"): 5,
        url("change", change.pk): 11,
    }
    assert {path: queries_of(client, path) for path in pages} == pages


def queries_of(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
