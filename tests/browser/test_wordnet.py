"""The wordnet's pages, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.building import add_card
from tests.editing import edit, parents_of, shown
from wordnet_app.review.deciding import ACCEPT, Choice, decide
from wordnet_app.wordnet.editing import actions

WORDNET = "/p/demo/wordnet/"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, control):
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        press(page, "Tab")
    pytest.fail("Tab never reaches the control")


def arrive(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    page.wait_for_load_state()


def test_a_synset_is_found_edited_moved_and_put_back(visit, reviewer, synsets, assert_accessible):
    page = visit(reviewer, WORDNET)
    page.keyboard.type("FÉRR")
    press(page, "ArrowDown")
    expect(page.locator(".results a")).to_be_focused()
    assert_accessible(page)
    press(page, "Enter")
    arrive(page, "ferry")
    press(page, "e")
    arrive(page, "Edit “ferry”")
    press(page, "Control+a")
    page.keyboard.type("a boat that plies a crossing")
    press(page, "Tab", "Tab")
    page.keyboard.type("ferryboat, عبّارة")
    assert_accessible(page)
    press(page, "Enter")
    arrive(page, "ferry, ferryboat, عبّارة")
    expect(page.locator(".definition")).to_have_text("a boat that plies a crossing")
    press(page, "m")
    arrive(page, "Move “ferry”")
    page.keyboard.type("canoe")
    press(page, "Enter")
    expect(page.get_by_role("radio")).to_be_checked()
    assert_accessible(page)
    press(page, "Enter")
    expect(page.locator(".path")).to_contain_text("canoe")
    page.wait_for_load_state()
    press(page, "u")
    expect(page.get_by_role("status")).to_contain_text("Undid: Moved")
    assert parents_of(synsets["ferry"].pk) == ["boat"]


def test_the_tree_unfolds_by_arrow_keys_and_proposals_are_ticked(
    visit, project, reviewer, synsets, assert_accessible
):
    for lemma in ("kayak", "teapot"):
        add_card(project, lemma, ("hypernym", synsets["canoe"], 0.7))
    page = visit(reviewer, WORDNET)
    press(page, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight")
    expect(page.get_by_role("link", name="canoe")).to_be_visible()
    assert_accessible(page)
    press(page, "ArrowDown", "Enter")
    arrive(page, "canoe")
    expect(page.locator(".graph .proposed")).to_have_count(2)
    assert_accessible(page)
    tab_to(page, page.get_by_role("checkbox", name="kayak"))
    press(page, "Space", "Enter")
    expect(page.locator(".tree a")).to_have_text(["dugout", "kayak"])


def test_glosses_are_written_one_after_another(
    visit, project, reviewer, synsets, assert_accessible
):
    raft, punt = (
        actions.add(project, None, [lemma], "n", parent=synsets["boat"].pk)[1]
        for lemma in ("raft", "punt")
    )
    page = visit(reviewer, WORDNET + "glosses/")
    tab_to(page, page.get_by_role("textbox", name="punt"))
    for gloss in ("a flat boat", "logs tied together"):
        page.keyboard.type(gloss)
        press(page, "Enter")
    expect(page.get_by_text("Saved", exact=True)).to_have_count(2)
    assert_accessible(page)
    assert (shown(punt.pk).gloss, shown(raft.pk).gloss) == ("a flat boat", "logs tied together")


def test_a_blocked_undo_leads_to_the_later_work(
    visit, project, reviewer, synsets, assert_accessible
):
    kayak = add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.7))
    decide(project, reviewer, [Choice(kayak, ACCEPT, "hypernym", synsets["canoe"].uid)])
    edit(project, kayak.decisions.get().synset_id, definitions=["a covered canoe"])
    page = visit(reviewer, "/p/demo/")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 700})
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tab_to(page, page.get_by_role("link", name="All the history"))
    press(page, "Enter")
    arrive(page, "History")
    assert_accessible(page)
    for button, outcome in (
        ("last", "Later work depends"),
        ("first", "Undid: Edited"),
        ("first", "Undid: “kayak”"),
    ):
        tab_to(page, getattr(page.get_by_role("button", name="Undo"), button))
        press(page, "Enter")
        expect(page.locator(".notice:visible").first).to_contain_text(outcome)
    assert shown(synsets["canoe"].pk).child_count == 1
