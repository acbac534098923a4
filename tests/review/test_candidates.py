import pytest
from lxml import html

from tests.building import add_card, add_synsets
from tests.outline import outline, places_of
from wordnet_app.models import Candidate, Change, Decision, Proposal
from wordnet_app.review import groups, queue
from wordnet_app.review.deciding import ACCEPT, JUNK, Choice, decide

TABLE = "/p/demo/candidates/"


@pytest.fixture
def words(project, synsets):
    canoe, fish, dog = synsets["canoe"], synsets["fish"], synsets["dog"]
    cards = [
        add_card(
            project,
            "kayak",
            ("hypernym", canoe, 0.95),
            ("synonym", synsets["dugout"], 0.1),
            frequency=5,
        ),
        add_card(project, "cod", ("hypernym", fish, 0.6), frequency=90),
        add_card(project, "Éel", ("hypernym", fish, 0.92), frequency=40),
        add_card(
            project,
            "cur",
            ("synonym", dog, 0.5),
            ("hypernym", synsets["animal"], 0.97),
            frequency=20,
        ),
        add_card(project, "swim", pos="v", frequency=1),
    ]
    return {card.lemma: card for card in cards}


@pytest.fixture
def client(client_of, owner):
    return client_of(owner)


def page_at(client, path, **query):
    response = client.get(TABLE + path, query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def listed(client, path="", **query):
    return [
        cell.text_content()
        for cell in page_at(client, path, **query).xpath("//tbody//th/*[@class='lemma']")
    ]


def submit(client, form, **values):
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    action = form.action if form.action.startswith("/") else TABLE + "sure/" + form.action
    return client.post(action, fields | values, follow=True)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "kayak cod Éel cur swim"),
        ({"q": "EE"}, "Éel"),
        ({"relation": "synonym"}, "kayak cur"),
        ({"confidence": 90}, "kayak Éel"),
        ({"confidence": 90, "relation": "hypernym"}, "kayak Éel cur"),
        ({"frequency": 40}, "cod Éel"),
        ({"pos": "v"}, "swim"),
        ({"run": 99999}, ""),
        ({"state": "placed"}, ""),
        ({"sort": "word"}, "cod cur Éel kayak swim"),
        ({"sort": "-frequency"}, "cod Éel cur kayak swim"),
        ({"sort": "-confidence"}, "kayak Éel cod cur swim"),
        ({"confidence": "many", "page": "-1", "synset": "9" * 30}, "kayak cod Éel cur swim"),
    ],
)
def test_the_table_filters_and_sorts(client, words, query, expected):
    assert listed(client, **query) == expected.split()


def test_a_subtree_takes_in_everything_below_it(client, words, synsets):
    assert listed(client, synset=synsets["animal"].pk) == ["cod", "Éel", "cur"]
    assert client.get(TABLE + "count/", {"synset": synsets["boat"].pk}).text.strip() == "1 word"


def test_every_place_can_be_listed(client, words):
    assert len(page_at(client, "", q="kayak", all=1).xpath("//input[@name='place']")) == 2


def test_a_decided_word_is_listed_with_its_decision(project, owner, client, words, synsets):
    decide(project, owner, [Choice(words["cod"], ACCEPT, "hypernym", synsets["dog"].uid)])
    assert "placed a kind of dog" in " ".join(
        page_at(client, "", state="placed").text_content().split()
    )


@pytest.mark.parametrize(
    ("verdict", "state"), [("accept", "placed"), ("reject", "unplaced"), ("junk", "junk")]
)
def test_ticked_rows_are_decided_as_one_change(client, words, verdict, state):
    [form] = page_at(client, "").xpath("//form[@data-ticks]")
    ticks = [box.get("value") for box in form.xpath("//input[@name='place']")[1:3]]
    response = submit(client, form, verdict=verdict, place=ticks)
    assert set(Candidate.objects.filter(state=state).values_list("lemma", flat=True)) == {
        "cod",
        "Éel",
    }
    submit(client, html.fromstring(response.text).xpath("//form[button='Undo']")[0])
    assert not Decision.objects.exists()


def test_a_word_decided_since_the_table_was_shown_is_left_out(project, reviewer, client, words):
    [form] = page_at(client, "").xpath("//form[@data-ticks]")
    decide(project, reviewer, [Choice(words["kayak"], JUNK)])
    response = submit(
        client, form, verdict="accept", place=[form.xpath("//input[@name='place']")[0].get("value")]
    )
    assert "reviewer has already marked “kayak”" in response.text
    assert places_of(project, "kayak") == []


def test_the_largest_group_comes_first_and_a_word_with_a_likelier_place_is_not_ticked(
    project, client, words
):
    fish, *others = page_at(client, "groups/").xpath("//form[@data-ticks]")
    [animal] = [form for form in others if "or the same as dog" in form.text_content()]
    assert "place" not in dict(animal.form_values())
    submit(client, fish, verdict="accept")
    assert outline(project)[-2:] == ["Éel < fish", "cod < fish"]


@pytest.mark.parametrize("calibrated", [True, False])
def test_a_word_that_is_more_likely_wrong_is_not_ticked(project, client, synsets, calibrated):
    for lemma, chance in ("cod", 0.8), ("crab", 0.2):
        add_card(project, lemma, ("hypernym", synsets["fish"], chance))
    Proposal.objects.update(calibrated=calibrated)
    submit(client, page_at(client, "groups/").xpath("//form[@data-ticks]")[0], verdict="accept")
    assert [decision.candidate.lemma for decision in Decision.objects.all()] == ["cod"]


def test_accepting_all_says_first_how_many_are_likely_wrong(project, client, words):
    page = page_at(client, "sure/", confidence=55)
    assert [figure.text for figure in page.xpath("//dd")] == ["3", "1"]
    assert not Change.objects.exists()
    submit(client, page.xpath("//form[input[@name='shown']]")[0])
    assert outline(project)[-3:] == ["kayak < canoe", "Éel < fish", "cod < fish"]
    assert (Change.objects.count(), Decision.objects.filter(in_bulk=False).count()) == (1, 0)


def test_accepting_all_takes_no_more_than_was_shown(project, client, words, synsets):
    [form] = page_at(client, "sure/").xpath("//form[input[@name='shown']]")
    add_card(project, "pike", ("hypernym", synsets["fish"], 0.99))
    assert "have changed" in submit(client, form).text
    assert not Change.objects.exists()


def test_accepting_all_takes_the_surest_when_they_are_too_many(client, words, monkeypatch):
    monkeypatch.setattr(groups, "WORDS_AT_ONCE", 1)
    page = page_at(client, "sure/")
    assert "repeat it for the rest" in page.text_content()
    assert [cell.text_content() for cell in page.xpath("//tbody//th")] == ["kayak"]


def test_a_raw_score_is_never_above_ninety_per_cent(client, words):
    Proposal.objects.update(calibrated=False)
    assert "never qualify" in page_at(client, "sure/").text_content()


def test_my_list_says_which_words_are_known_and_which_lack_evidence(project, owner, client, words):
    given = [[lemma, "", "", ""] for lemma in ("Ferry", "cod", "swim", "coracle", "cur")]
    project.batches.create(name="mine", words=given)
    decide(project, owner, [Choice(words["cur"], JUNK)])
    found = {
        status: listed(client, "list/", status=status)
        for status in ("known", "waiting", "bare", "decided")
    }
    assert found == {
        "known": ["Ferry"],
        "waiting": ["cod"],
        "bare": ["swim", "coracle"],
        "decided": ["cur"],
    }


def test_any_word_can_be_given_a_card_but_only_one(client, words):
    for lemma in "sea kayak", "Sea_kayak":
        assert (
            "sea kayak"
            in client.post("/p/demo/review/add/", {"lemma": lemma, "pos": "n"}, follow=True).text
        )
    assert Candidate.objects.filter(key="sea kayak").count() == 1


def test_a_viewer_sees_the_table_with_nothing_to_tick(client_of, viewer, words):
    assert listed(client_of(viewer))
    assert not page_at(client_of(viewer), "").xpath("//input[@name='place']")


def test_a_subtree_that_was_typed_but_not_picked_is_used_or_asked_about(project, client, words):
    chosen = client.get(TABLE, {"under": "Animal"}, follow=True)
    assert [line.word.lemma for line in chosen.context["rows"]] == ["cod", "Éel", "cur"]
    add_synsets(project, [("fish", None, "its flesh")])
    page = page_at(client, "", under="fish")
    assert (len(page.xpath("//button[@name='synset']")), page.xpath("//tbody")) == (2, [])


def test_skipped_words_can_be_found(client, words):
    queue.skip(words["cod"])
    assert listed(client, state="skipped") == ["cod"]


def test_synsets_are_told_apart_by_their_glosses(project, client, synsets):
    glosses = ["a writer", "a singer"]
    for gloss in glosses:
        irving = add_synsets(project, [("Irving", None, gloss)])["Irving"]
        card = add_card(project, "Irving", ("hypernym", synsets["animal"], 0.7))
        Candidate.objects.filter(pk=card.pk).update(kind="unplaced", synset=irving)
    for path in "", "groups/":
        assert (
            page_at(client, path, kind="unplaced").xpath("//bdi[contains(@class, 'about')]/text()")
            == glosses
        )
        assert "Irving" not in page_at(client, path).text_content()
