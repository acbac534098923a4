from datetime import timedelta

import pytest
from django.utils import timezone

from tests.building import add_card, add_synsets
from tests.outline import places_of
from tests.review.screen import REVIEW, Screen
from wordnet_app.models import Candidate, Change, Decision, Proposal, Synset
from wordnet_app.review.cards import card_of
from wordnet_app.review.deciding import ACCEPT, Choice, decide


@pytest.fixture
def words(project, synsets):
    kayak = (
        ("hypernym", synsets["canoe"], 0.7),
        ("hypernym", synsets["boat"], 0.2),
        ("synonym", synsets["dugout"], 0.1),
    )
    return {
        "kayak": add_card(project, "kayak", *kayak),
        "cod": add_card(project, "cod", ("hypernym", synsets["fish"], 0.6)),
        "pup": add_card(project, "pup", ("hypernym", synsets["dog"], 0.5)),
    }


@pytest.fixture
def screen(client_of, owner, words):
    return Screen(client_of(owner))


def test_a_card_shows_each_place_with_its_gloss_family_and_reasons(client_of, owner, words):
    words["kayak"].proposals.update(reasons=[["similar_below", ["dugout", "pirogue"]]])
    text = Screen(client_of(owner)).text
    for shown in (
        "a kind of canoe",
        "70%",
        "pointed at both ends",
        "used like dugout, pirogue",
        "its child dugout?",
    ):
        assert shown in text


def test_a_raw_score_is_no_percentage(client_of, owner, words):
    Proposal.objects.update(calibrated=False)
    text = Screen(client_of(owner)).text
    assert "0.70" in text
    assert "%" not in text


def test_accepting_brings_the_next_card_and_undo_brings_back_what_was_typed(project, screen):
    assert screen.press("accept", gloss="a covered canoe") == "cod"
    assert places_of(project, "kayak") == ["kayak < canoe"]
    assert "2 left · 1 today" in screen.text
    assert screen.undo() == "kayak"
    assert screen.page.get_element_by_id("gloss").value == "a covered canoe"
    assert places_of(project, "kayak") == []


def test_rejecting_offers_the_next_place_of_the_same_word(screen):
    assert screen.press("reject") == "kayak"
    assert "kayak is a kind of boat" in screen.text


def test_nothing_fits_rejects_what_was_in_sight(screen, words):
    assert screen.press("none") == "cod"
    assert Decision.objects.exclude(target="").count() == 3
    assert Candidate.objects.get(lemma="kayak").state == "unplaced"


def test_a_skipped_word_comes_last_and_the_skip_can_be_undone(screen):
    assert [screen.press("skip"), screen.undo()] == ["cod", "kayak"]
    assert [screen.press("skip"), screen.press("junk"), screen.press("junk")] == [
        "cod",
        "pup",
        "kayak",
    ]
    assert screen.press("junk") == "Review"
    assert "The queue is empty" in screen.text


def test_a_deferred_word_leaves_the_queue_with_its_note(client_of, owner, screen):
    assert screen.press("defer", note="Ask a paddler") == "cod"
    later = Screen(client_of(owner), "?state=deferred")
    assert (later.word, "Ask a paddler" in later.text) == ("kayak", True)


def test_filters_make_a_queue_of_their_own(client_of, owner, words):
    screen = Screen(client_of(owner), "?sort=confidence")
    assert [screen.word, screen.press("accept")] == ["pup", "cod"]


def test_two_people_never_get_the_same_word_until_a_hold_runs_out(client_of, reviewer, screen):
    assert Screen(client_of(reviewer)).word == "cod"
    assert screen.press("skip") == "pup"
    Candidate.objects.update(held_until=timezone.now() - timedelta(seconds=1), skipped=None)
    Candidate.objects.filter(lemma="kayak").update(state="junk")
    assert Screen(screen.client).word == "cod"


@pytest.mark.parametrize("parent", ["boat", "canoe"])
def test_the_second_verdict_is_told_and_kept(
    project, client_of, reviewer, screen, words, synsets, parent
):
    second = Screen(client_of(reviewer), f"?word={words['kayak'].pk}")
    assert "owner has this word open too" in second.text
    screen.press("accept")
    second.press("accept", target=synsets[parent].uid, gloss="a slim boat")
    assert "owner has already placed “kayak”" in second.text
    assert project.comments.get().text.endswith(f"“kayak” is a kind of “{parent}”\na slim boat")
    assert places_of(project, "kayak") == ["kayak < canoe"]


@pytest.mark.parametrize("action", ["accept", "stay", "reject", "none", "junk", "defer"])
def test_sending_a_verdict_again_changes_nothing(screen, action):
    assert [screen.send(action).status_code, screen.send(action).status_code] == [200, 200]
    assert Change.objects.count() == 1


def test_a_structural_mistake_is_explained(screen):
    response = screen.send("accept", pos="v")
    assert (response.status_code, response.text) == (
        422,
        "“kayak” and “canoe” differ in part of speech.",
    )


def test_a_synset_made_a_moment_ago_is_found_and_shown(project, screen, words):
    screen.press("accept")
    found = screen.client.get(REVIEW + "search/", {"word": words["cod"].pk, "find": "KAY"}).text
    assert Decision.objects.get().synset.uid in found
    assert "new%3AKAY" in found


def test_a_new_target_that_has_got_a_synset_is_shown_as_that(project, client_of, owner, synsets):
    add_card(project, "yawl", ("hypernym", "new:vessel", 0.4))
    assert "a craft for travel on water" in Screen(client_of(owner)).text


def test_every_sister_in_a_large_family_can_be_stepped_to(project, client_of, owner):
    family = add_synsets(
        project, [("bird", None, ""), *((f"bird{n}", "bird", "") for n in range(70))]
    )
    word = add_card(project, "wren", ("synonym", family["bird68"], 0.5))
    screen = Screen(client_of(owner), f"?word={word.pk}")
    steps = [
        screen.page.xpath(f"//a[contains(@data-key, '{arrow}')]/span")[0].text
        for arrow in ("Up", "Down", "Left")
    ]
    assert steps == ["bird67", "bird69", "bird"]


def test_a_blind_card_betrays_no_decision(project, owner, words, synsets):
    decide(project, owner, [Choice(words["kayak"], ACCEPT, "hypernym", synsets["canoe"].uid)])
    Synset.objects.update(definitions=[])  # then their children are shown
    card = card_of(project, words["kayak"], blind=True)
    assert [place.name for place in card.places] == ["canoe", "boat", "dugout"]
    assert (
        [child.name for child in card.places[0].synset.children],
        card.places[0].synset.child_count,
    ) == (
        ["dugout"],
        1,
    )


@pytest.mark.parametrize(
    "query",
    ["as=cousin&at=x", "as=hypernym&at=gone", "as=top", "as=hyponym&at=new:", "sort=x&run=-"],
)
def test_a_stale_or_mistyped_address_still_shows_the_card(client_of, owner, words, query):
    assert Screen(client_of(owner), f"?word={words['cod'].pk}&{query}").word == "cod"


def test_markup_in_a_word_stays_text(project, client_of, owner, synsets):
    add_card(project, "<b>&", ("synonym", "new:<i>", 0.5))
    screen = Screen(client_of(owner))
    assert "<b>& is the same as <i>" in screen.text
    screen.press("accept")
    assert "“<b>&” is the same as “<i>”" in screen.text


def test_review_these_opens_the_place_that_the_filter_asked_for(client_of, owner, words):
    assert "kayak is the same as dugout" in Screen(client_of(owner), "?relation=synonym").text


def test_enter_adds_no_sense_to_a_word_that_has_been_decided(project, screen, words):
    screen.press("accept")
    again = Screen(screen.client, f"?word={words['kayak'].pk}")
    assert again.send("accept").text == "Choose a place first, or search for one."
    assert places_of(project, "kayak") == ["kayak < canoe"]


def test_a_synsets_card_shows_its_gloss_and_keeps_one_that_is_typed(
    project, client_of, owner, synsets
):
    irving = add_synsets(project, [("Irving", None, "a writer")])["Irving"]
    word = add_card(project, "Irving", ("hypernym", synsets["animal"], 0.5))
    Candidate.objects.update(kind="unplaced", synset=irving)
    screen = Screen(client_of(owner), f"?word={word.pk}")
    assert "Irving a writer" in screen.text
    screen.press("accept", gloss="he wrote of Sleepy Hollow")
    irving.refresh_from_db()
    assert [one["text"] for one in irving.definitions] == ["a writer", "he wrote of Sleepy Hollow"]


@pytest.mark.parametrize("junk", ["compositional", "rare"])
def test_a_phrase_is_left_out_as_compositional_or_too_rare(screen, junk):
    assert screen.page.xpath(f"//button[@value='{junk}']/@data-key") in (["p"], ["q"])
    assert screen.press(junk) == "cod"
    assert Decision.objects.get().junk == junk
