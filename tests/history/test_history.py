from datetime import UTC, datetime

import pytest

from tests.building import add_card
from tests.editing import edit, shown
from wordnet_app.history.reading import differences
from wordnet_app.models import Change
from wordnet_app.projects.projects import describe_lexicon
from wordnet_app.review.deciding import ACCEPT, Choice, decide
from wordnet_app.wordnet.editing import actions

HISTORY = "/p/demo/history/"


@pytest.fixture
def client(client_of, reviewer):
    return client_of(reviewer)


def test_changes_are_filtered_by_word_person_and_day(client, project, owner, reviewer, synsets):
    first, _ = actions.add(project, owner, ["Señor"], "n", parent=synsets["animal"].pk)
    second = actions.move(project, reviewer, synsets["dog"].pk, synsets["fish"].pk)
    Change.objects.filter(pk=first.pk).update(made=datetime(2020, 3, 4, 23, 59, tzinfo=UTC))
    cases = [
        ({}, [second, first]),
        ({"word": "senor"}, [first]),
        ({"word": "hound"}, [second]),
        ({"word": "sen"}, []),
        ({"person": "reviewer"}, [second]),
        ({"day": "2020-03-04"}, [first]),
        ({"day": "9999-12-31"}, []),
        ({"day": "soon"}, []),
        ({"before": second.pk}, [first]),
    ]
    for filters, changes in cases:
        assert client.get(HISTORY, filters).context["changes"] == changes, filters


def test_the_evidence_is_shown(client, project, owner, synsets):
    kayak = add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.71))
    decide(project, owner, [Choice(kayak, ACCEPT, "hypernym", synsets["canoe"].uid)])
    actions.delete(project, owner, synsets["ferry"].pk, reason="not in <our> dictionary")
    page = client.get(HISTORY).text
    assert "confidence: 71%" in page
    assert "not in &lt;our&gt; dictionary" in page


def test_a_change_says_what_it_did_even_to_what_is_gone(project, synsets):
    gloss = edit(project, synsets["dog"].pk, definitions=["it barks"])
    assert [line[:4] for line in differences(gloss)[0]] == [
        ("dog", "gloss", "an animal that barks", "it barks")
    ]
    lines, more = differences(actions.delete(project, None, synsets["canoe"].pk))
    links = {(line.subject, line.kind, line.before, line.after) for line in lines if line.kind}
    assert links == {
        ("dugout", "hypernym", "", "boat"),
        ("dugout", "hypernym", "canoe", ""),
        ("canoe", "hypernym", "boat", ""),
    }
    assert not more


def test_a_blocked_undo_offers_the_later_change(client, project, synsets):
    first, second = (
        edit(project, synsets["dog"].pk, definitions=[text]) for text in ("one", "two")
    )
    page = client.post(f"{HISTORY}{first.pk}/undo/")
    assert (page.status_code, f"{HISTORY}{second.pk}/undo/" in page.text) == (409, True)
    assert shown(synsets["dog"].pk).gloss == "two"


@pytest.mark.parametrize("next", ["gone", "https://example.org/", "/p/demo/nowhere"])
def test_an_undo_never_leads_to_a_missing_or_foreign_page(client, project, next):
    change, synset = actions.add(project, None, ["kayak"], "n")
    next = f"/p/demo/wordnet/synsets/{synset.pk}/" if next == "gone" else next
    assert client.post(f"{HISTORY}{change.pk}/undo/", {"next": next}).url in (
        HISTORY,
        "/p/demo/wordnet/",
    )


def test_only_an_owner_undoes_what_only_an_owner_may_do(client, client_of, project, owner):
    describe_lexicon(project, owner, {}, license="CC0")
    undo = f"{HISTORY}{project.changes.get().pk}/undo/"
    assert client.post(undo).status_code == 403
    assert client_of(owner).post(undo).status_code == 302
    assert project.wordnet.lexicon.license == ""
