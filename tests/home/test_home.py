from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils import timezone

from tests.building import add_card, add_synsets
from wordnet_app.history.reverting import revert
from wordnet_app.models import Change, Decision
from wordnet_app.review import progress
from wordnet_app.review.deciding import ACCEPT, Choice, decide, decide_many
from wordnet_app.wordnet.editing import actions


@pytest.fixture
def home(client_of, owner, project):
    client = client_of(owner)
    return lambda: client.get("/p/demo/")


def accept(project, user, card, synset):
    return decide(project, user, [Choice(card, ACCEPT, "hypernym", synset.uid)]).change


def test_the_home_says_what_to_do_at_every_stage(home, project, owner):
    assert "Import a wordnet" in home().text
    boat = add_synsets(project, [("boat", None, "")])["boat"]
    actions.add(project, owner, ["raft"], "n")
    assert "Add some text" in home().text
    project.corpora.create(name="news")
    assert "Make the first proposals" in home().text
    kayak, punt = (add_card(project, lemma, ("hypernym", boat, 0.7)) for lemma in ("kayak", "punt"))
    assert "New words: 2" in home().text
    accept(project, owner, kayak, boat)
    project.candidates.filter(pk=punt.pk).update(state="deferred")
    assert "Only 1 deferred word" in home().text
    accept(project, owner, punt, boat)
    assert "No card is waiting" in home().text


def test_a_dictionary_leads_to_a_pivot_and_then_to_concepts(home, project):
    assert "I have a dictionary" in home().text
    project.translation_lists.create(name="words", fingerprint="whole")
    assert "Choose a pivot" in home().text
    project.pivot = project.wordnets.create(published=True)
    project.save(update_fields=["pivot"])
    assert "Choose concepts" in home().text


def test_a_flat_wordnet_is_offered_a_pivot(home, project):
    add_synsets(project, [(f"word {number}", None, "") for number in range(25)])
    assert "Choose a pivot" in home().text


def test_a_running_job_and_then_its_failure_are_shown(home, project):
    job = project.jobs.create(
        kind="import_wordnet", title="Importing a wordnet", state="running", stage="reading"
    )
    assert "Reading" in home().text
    project.jobs.filter(pk=job.pk).update(state="failed")
    assert "“Importing a wordnet” failed" in home().text


def test_acceptance_counts_passed_over_places_and_no_bulk_decision(project, owner, synsets):
    boat, fish = synsets["boat"], synsets["fish"]
    cards = [
        add_card(project, f"word {n}", ("hypernym", boat, 0.9), ("hypernym", fish, 0.1))
        for n in range(6)
    ]
    for card, synset in zip(cards, [boat, boat, boat, fish], strict=False):
        accept(project, owner, card, synset)
    decide_many(project, owner, [Choice(cards[4], ACCEPT, "hypernym", boat.uid)])
    bands = progress.acceptance_by_band(progress.recent_decisions(project))
    assert [(band.shown, band.accepted) for band in bands] == [
        (4, 1),
        (0, 0),
        (0, 0),
        (0, 0),
        (4, 3),
    ]
    assert progress.decided_by_day(project)[timezone.localdate()] == 4


def test_joining_a_child_bears_out_its_hypernym_and_says_nothing_of_hyponyms(
    project, owner, synsets
):
    places = [
        ("hypernym", "boat", 0.9),
        ("hyponym", "dugout", 0.7),
        ("synonym", "canoe", 0.5),
        ("hypernym", "fish", 0),
    ]
    card = add_card(
        project, "kayak", *((relation, synsets[name], chance) for relation, name, chance in places)
    )
    decide(project, owner, [Choice(card, ACCEPT, "synonym", synsets["canoe"].uid)])
    bands = progress.acceptance_by_band(progress.recent_decisions(project))
    assert [(band.shown, band.accepted) for band in bands] == [
        (1, 0),
        (0, 0),
        (1, 1),
        (0, 0),
        (1, 1),
    ]


def test_the_rows_of_a_sheet_are_no_pace():
    start = timezone.now()
    rows = [
        progress.Recent(1, start + timedelta(milliseconds=row), row, ACCEPT, "placed")
        for row in range(50)
    ]
    assert progress.pace_of(rows) is None


def test_pace_leaves_out_breaks(project, owner, synsets):
    start = timezone.now() - timedelta(hours=3)
    for number, seconds in enumerate([0, 30, 60, 90, 7200, 7230, 7260]):
        change = accept(project, owner, add_card(project, f"word {number}"), synsets["boat"])
        Decision.objects.filter(change=change).update(made=start + timedelta(seconds=seconds))
    assert progress.pace_of(progress.recent_decisions(project)).placed == pytest.approx(120)


@pytest.mark.parametrize("days", [3, 400])
def test_growth_is_net_of_what_was_undone(project, days):
    old, _ = actions.add(project, None, ["boat", "vessel"], "n")
    Change.objects.filter(pk=old.pk).update(made=timezone.now() - timedelta(days=days))
    actions.add(project, None, ["raft"], "n")
    revert(actions.add(project, None, ["mistake"], "n")[0], None)
    totals = list(progress.growth(project).values())
    assert (totals[0], totals[-2], totals[-1]) == ((0, 0), (1, 2), (2, 3))


@pytest.mark.parametrize("tag", ["bar_chart", "line_chart"])
@pytest.mark.parametrize("values", [[0, 0], [None, 0.5], [-3, 1200]])
def test_a_chart_has_its_figures_as_a_table_too(tag, values):
    template = Template("{% load charts %}{% " + tag + ' "Title" labels series %}')
    html = template.render(Context({"labels": ["<a>", "b"], "series": {"words": values}}))
    assert f'<th scope="row">b</th><td>{values[1]:,}</td>' in html
    assert "<a>" not in html
    assert "style=" not in html
