"""The card, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.keys import press
from tests.building import add_card, add_synsets
from tests.outline import outline
from wordnet_app.models import Decision, Synset
from wordnet_app.sources import corpora, text


@pytest.fixture
def card(visit, owner, project, synsets):
    places = [("hypernym", "canoe", 0.6), ("hypernym", "animal", 0.2), ("synonym", "dugout", 0.1)]
    for lemma in "kayak", "skiff", "زورق":
        add_card(
            project,
            lemma,
            *((relation, synsets[target], chance) for relation, target, chance in places),
        )
    return visit(owner, "/p/demo/review/")


def test_near_places_are_three_keys_away_and_each_is_undone_with_one(card, project):
    for keys, gained in [
        ("Enter", ["kayak < canoe"]),
        ("2 ArrowLeft Enter", ["kayak < entity"]),
        ("2 Shift+B Enter", ["kayak < fish"]),
        ("1 ArrowDown y Enter", ["ferry, kayak < boat"]),
        ("1 c Enter", ["dugout, kayak < canoe"]),
        ("1 b Shift+A Enter", ["canoe < kayak", "ferry < kayak", "kayak < boat"]),
    ]:
        before = outline(project)
        press(card, keys, then="skiff")
        assert [line for line in outline(project) if line not in before] == gained
        press(card, "u", then="kayak")


def test_one_key_puts_the_children_that_look_narrower_below_the_word(
    visit, owner, project, synsets
):
    add_synsets(
        project,
        [("raft", None, ""), ("punt", "raft", ""), ("scow", "raft", ""), ("float", "raft", "")],
    )
    named = {synset.senses.first().entry.lemma: synset for synset in Synset.objects.all()}
    below = [
        ("hyponym", named[lemma], chance)
        for lemma, chance in [("punt", 0.9), ("scow", 0.6), ("float", 0.2)]
    ]
    add_card(project, "flatboat", ("hypernym", named["raft"], 0.9), *below)
    press(visit(owner, "/p/demo/review/"), "w Enter", then="Review")
    assert {"flatboat < raft", "punt < flatboat", "scow < flatboat", "float < raft"} <= set(
        outline(project)
    )


def test_a_word_is_corrected_glossed_and_placed_by_search(card, project, assert_accessible):
    press(card, "e s Enter /")
    card.keyboard.type("ferr")
    expect(card.locator("#found li")).to_have_count(2)
    assert_accessible(card)
    press(card, "Enter")
    expect(card.locator(".sentence")).to_have_text("kayaks is a kind of ferry")
    press(card, "g")
    card.keyboard.type("just six keys")
    card.reload()
    expect(card.locator(".sentence")).to_contain_text("kayaks")
    press(card, "/")
    card.keyboard.type("craft\n")
    expect(card.locator(".sentence")).to_have_text("kayaks is a kind of craft")
    press(card, "Enter", then="skiff")
    assert outline(project)[-2:] == ["craft", "kayaks < craft"]
    assert Decision.objects.get().synset.gloss == "just six keys"


def test_a_double_press_decides_one_word_and_keys_work_in_any_layout(
    card, project, assert_accessible
):
    card.evaluate("""() => {
        const key = {key: "Enter", bubbles: true};
        const enter = () => document.body.dispatchEvent(new KeyboardEvent("keydown", key));
        document.addEventListener("card:drawn", () => queueMicrotask(enter), {once: true});
        enter(); enter();
    }""")
    press(card, "", then="skiff")
    assert Decision.objects.count() == 1
    card.dispatch_event("body", "keydown", {"key": "о", "code": "KeyJ"})
    press(card, "", then="زورق")
    press(card, "?")
    card.emulate_media(color_scheme="dark")
    assert_accessible(card)
    press(card, "Escape b")
    card.set_viewport_size({"width": 360, "height": 740})
    expect(card.locator(".sentence")).to_contain_text("broader")
    assert_accessible(card)
    assert card.evaluate("document.documentElement.scrollWidth") <= 360
    press(card, "d h m Enter", then="Review")
    assert list(project.candidates.order_by("pk").values_list("state", "note")[1:]) == [
        ("junk", ""),
        ("deferred", "hm"),
    ]


def test_an_entry_is_finished_by_keys_above_the_fold(
    visit, owner, project, synsets, tmp_path, assert_accessible
):
    sentences = "A kayak (or qajaq) is a covered canoe for one.\n\nShe paddled her kayak far out.\n"
    (tmp_path / "text.txt").write_text(sentences, encoding="utf-8")
    corpora.add_corpus(project, [tmp_path / "text.txt"], "News")
    text.text_of(project)
    parents = "canoe", "boat", "dugout", "ferry", "fish", "dog"
    add_card(project, "kayak", *(("hypernym", synsets[name], 0.1) for name in parents))
    project.run.proposals.update(reasons=[["similar", ["pirogue"]]])
    page = visit(owner, "/p/demo/review/")
    page.set_viewport_size({"width": 1280, "height": 800})
    example = page.locator("#example").bounding_box()
    assert example["y"] + example["height"] < page.locator(".verdicts").bounding_box()["y"]
    page.set_viewport_size({"width": 1280, "height": 1000})  # so that the verdicts cover no line

    press(page, "g m y Escape h h")
    expect(page.locator("#gloss")).to_have_value("my")
    press(page, "h l Shift+Z r")
    page.keyboard.type("part\nferr")
    expect(page.locator("#relatives li")).to_have_count(1)
    assert_accessible(page)
    press(page, "Enter 2")
    expect(page.locator(".sentence")).to_have_text("kayak is a kind of boat")
    page.reload()
    expect(page.locator(".extras :checked")).to_have_count(2)
    assert_accessible(page)
    press(page, "Enter", then="Review")

    synset = Decision.objects.get().synset
    assert outline(project)[-1] == "kayak, qajaq < boat"
    assert synset.definitions == [{"text": "a covered canoe for one", "dc:source": "News"}]
    example = {"text": "She paddled her kayak far out.", "dc:source": "News"}
    assert synset.senses.earliest("pk").examples == [example]
    assert synset.relations.get(kind="holo_part").target == synsets["ferry"]


def test_a_word_of_ones_own_is_typed_on_the_card_and_the_queue_goes_on(card, project):
    press(card, "v")
    card.keyboard.type("punt\n")
    press(card, "", then="punt")
    press(card, "/")
    card.keyboard.type("boat\n\n")
    press(card, "", then="kayak")
    assert outline(project)[-1] == "punt < boat"
