"""The next card comes before the verdict is saved. Nothing is lost, doubled or false for that."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.keys import Line, press, ready, stocked
from tests.building import add_card
from tests.outline import outline, places_of
from wordnet_app.models import Decision
from wordnet_app.review.deciding import ACCEPT, Choice, decide


@pytest.fixture
def card(visit, owner, project, synsets):
    for lemma, parent in ("kayak", "canoe"), ("cod", "fish"), ("eel", "fish"), ("tug", "ferry"):
        places = ("hypernym", synsets[parent], 0.6), ("hypernym", synsets["entity"], 0.1)
        add_card(project, lemma, *places)
    return visit(owner, "/p/demo/review/")


def expect_state(page, state):
    expect(page.locator("#saving")).to_have_attribute("data-state", state)


def states(project):
    return dict(project.candidates.exclude(state="waiting").values_list("lemma", "state"))


def test_the_next_card_is_there_at_once_and_saved_is_shown_only_when_the_server_says_so(card):
    line = Line(card)
    press(card, "Enter")
    assert card.locator("h1").text_content() == "cod"
    expect_state(card, "saving")
    assert not Decision.objects.exists()
    line.deliver()
    expect_state(card, "saved")
    assert Decision.objects.get().candidate.lemma == "kayak"


def test_a_card_that_the_verdict_bears_on_is_fetched_again(card):
    press(card, "s", then="cod")
    line = Line(card)
    press(card, "Enter")
    expect(card.locator("#card[inert] h1")).to_have_text("cod")
    line.deliver()
    ready(card, "eel")
    expect(card.locator(".family")).to_contain_text("cod")


def test_a_card_that_a_colleague_has_made_false_is_not_saved_but_drawn_again(
    visit, owner, reviewer, project, synsets
):
    add_card(project, "yawl", ("hypernym", "new:sailboat", 0.6))
    page = visit(owner, "/p/demo/review/")
    expect(page.locator(".focus")).to_contain_text("new")
    sailboat = add_card(project, "sailboat")
    decide(project, reviewer, [Choice(sailboat, ACCEPT, "hypernym", synsets["boat"].uid)])
    press(page, "Enter")
    expect(page.locator("#failure")).to_contain_text("has changed since")
    expect(page.locator(".family")).to_contain_text("boat, vessel")
    assert places_of(project, "yawl") == []
    ready(page, "yawl")
    press(page, "Enter", then="Review")
    assert places_of(project, "yawl") == ["yawl < sailboat"]


def test_a_card_whose_save_failed_comes_back_with_all_that_was_typed(card, project):
    line = Line(card)
    press(card, "e s Enter 2 g")
    card.keyboard.type("slim boats\n")
    ready(card, "cod")
    line.lose_the_answer()
    ready(card, "kayak")
    expect_state(card, "failed")
    expect(card.locator("#failure")).to_contain_text("cannot be reached")
    expect(card.locator(".sentence")).to_have_text("kayaks is a kind of entity")
    expect(card.locator("#gloss")).to_have_value("slim boats")
    press(card, "Enter")
    line.deliver()
    press(card, "", then="cod")
    assert places_of(project, "kayaks") == ["kayaks < entity"]
    assert Decision.objects.get().synset.gloss == "slim boats"


def test_a_failure_waits_for_the_card_on_which_typing_has_begun(card, project):
    line = Line(card)
    press(card, "Enter g a")
    line.cut()
    expect(card.locator("#saving")).to_contain_text("Not saved: kayak")
    ready(card, "cod")
    card.keyboard.type(" fish\n")
    line.deliver()
    ready(card, "kayak")
    press(card, "Enter")
    line.deliver()
    press(card, "", then="eel")
    glosses = [one.synset.gloss for one in Decision.objects.order_by("pk")]
    assert glosses == ["a fish", ""]


@pytest.mark.parametrize(
    ("keys", "state"), [("d h m Enter", "deferred"), ("f k a j a k Enter", "junk"), ("q", "junk")]
)
def test_enter_after_a_failure_tries_the_same_verdict_again(card, project, keys, state):
    line = Line(card)
    press(card, keys)
    line.cut()
    expect(card.locator(".failure:visible")).to_contain_text("cannot be reached")
    ready(card, "kayak")
    press(card, "Enter")
    line.deliver()
    press(card, "", then="cod")
    assert states(project) == {"kayak": state}


def test_keys_typed_while_the_card_waits_go_where_they_were_meant(card, project):
    line = Line(card)
    press(card, "a j g")
    card.keyboard.type("just a sense")
    line.deliver()
    expect(card.locator("#gloss")).to_have_value("just a sense")
    stocked(card)
    assert (Decision.objects.count(), states(project)) == (1, {})


def test_two_quick_undos_take_back_one_word_and_redo_puts_it_back(card, project):
    press(card, "j", then="cod")
    press(card, "2 g")
    card.keyboard.type("a sea fish")
    press(card, "Enter", then="eel")
    card.evaluate("""() => {
        const key = {key: "u", bubbles: true};
        const undo = () => document.body.dispatchEvent(new KeyboardEvent("keydown", key));
        document.addEventListener("card:drawn", () => queueMicrotask(undo), {once: true});
        undo(); undo();
    }""")
    press(card, "", then="cod")
    stocked(card)
    assert states(project) == {"kayak": "junk"}
    expect(card.locator(".sentence")).to_have_text("cod is a kind of entity")
    expect(card.locator("#gloss")).to_have_value("a sea fish")
    press(card, "u", then="kayak")
    press(card, "z", then="cod")
    press(card, "z", then="eel")
    assert states(project) == {"kayak": "junk", "cod": "placed"}
    assert Decision.objects.get(verdict="accept").synset.gloss == "a sea fish"


def test_undo_waits_for_the_verdict_that_is_on_its_way(card, project):
    press(card, "j", then="cod")
    line = Line(card)
    press(card, "j u")
    line.deliver()
    line.deliver()
    press(card, "", then="cod")
    assert states(project) == {"kayak": "junk"}


def test_back_shows_the_present_card_and_reviewing_adds_no_history(card, project):
    entries = card.evaluate("history.length")
    press(card, "2 ArrowRight Enter", then="cod")
    press(card, "2")
    expect(card.locator(".sentence")).to_have_text("cod is a kind of entity")
    assert card.evaluate("history.length") == entries
    card.locator(".focus a").click()
    card.wait_for_url("**/synsets/**")
    card.go_back()
    expect(card.locator(".sentence")).to_have_text("cod is a kind of entity")
    press(card, "u", then="kayak")
    assert states(project) == {}


def test_after_accept_and_stay_broader_makes_the_new_synset_that_it_draws(card, project):
    before = outline(project)
    press(card, "a")
    expect(card.locator(".known")).to_contain_text("kayak")
    press(card, "/", then="kayak")
    card.keyboard.type("fish\nbgsecond sense")
    expect(card.locator(".node.added")).to_have_text("+ kayak")
    press(card, "Enter", then="cod")
    gained = [line for line in outline(project) if line not in before]
    assert sorted(gained) == ["fish < kayak", "kayak < animal", "kayak < canoe"]
    assert [one.synset.gloss for one in Decision.objects.order_by("pk")] == ["", "second sense"]


def test_an_expired_sign_in_is_shown_and_saves_nothing(card, project):
    stocked(card)
    Session.objects.all().delete()
    press(card, "Enter")
    expect(card.locator("#failure")).to_contain_text("signed out")
    assert states(project) == {}
