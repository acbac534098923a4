"""Many verdicts as one change, worked out in turns between which a colleague goes on."""

from contextlib import contextmanager

import pytest

from tests.building import add_card
from tests.snapshot import snapshot
from wordnet_app.history.drafts import Draft
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Synset
from wordnet_app.review.deciding import ACCEPT, REJECT, Choice, decide, decide_all, verdicts
from wordnet_app.wordnet.editing import actions

WORDS = ["cod", "eel", "pike", "carp"]


@pytest.fixture
def between_turns(monkeypatch):
    """Each turn takes one word. What is put in the list is done after the turns, one after each."""
    acts, turn = [], Draft.turn

    @contextmanager
    def followed(draft):
        with turn(draft) as editor:
            yield editor
        if acts:
            acts.pop(0)()

    monkeypatch.setattr(verdicts, "WORDS_A_PART", 1)
    monkeypatch.setattr(Draft, "turn", followed)
    return acts


@pytest.fixture
def choices(project, synsets):
    fish = synsets["fish"].uid
    return [Choice(add_card(project, word), ACCEPT, "hypernym", fish) for word in WORDS]


def accept(project, lemma, parent):
    decide(project, None, [Choice(add_card(project, lemma), ACCEPT, "hypernym", parent.uid)])


def children(synset):
    below = Synset.objects.filter(relations__kind="hypernym", relations__target=synset)
    return sorted(below.values_list("senses__entry__lemma", flat=True))


def test_nothing_shows_until_all_does(project, synsets, choices, between_turns):
    seen = []
    between_turns += [
        lambda: accept(project, "trout", synsets["fish"]),
        lambda: seen.append((children(synsets["fish"]), snapshot(project))),
    ]
    outcome = decide_all(project, None, choices)
    assert seen[0][0] == ["trout"]
    assert children(synsets["fish"]) == sorted([*WORDS, "trout"])
    assert (len(outcome.done), outcome.change.decisions.count()) == (4, 4)
    assert project.changes.count() == 2

    revert(outcome.change, None)
    assert snapshot(project) == seen[0][1]
    assert project.candidates.filter(state="waiting").count() == 4


def test_a_refusal_in_the_last_turn_leaves_nothing(project, choices, between_turns):
    before = snapshot(project)
    choices[-1].target = "absent"
    outcome = decide_all(project, None, choices)
    assert [choice.word for choice, _reason in outcome.refused] == ["carp"]
    assert (snapshot(project), project.changes.count(), outcome.done) == (before, 0, [])


def test_a_word_that_a_colleague_adds_meanwhile_gets_one_entry(
    project, synsets, choices, between_turns
):
    between_turns.append(lambda: accept(project, "cod", synsets["boat"]))
    assert len(decide_all(project, None, choices).done) == 4
    assert Entry.objects.get(lemma="cod").senses.count() == 2


def test_a_place_that_is_deleted_meanwhile_refuses_all(project, synsets, choices, between_turns):
    for choice in choices[1:]:
        choice.target = synsets["animal"].uid
    between_turns.append(lambda: actions.delete(project, None, synsets["fish"].pk))
    assert decide_all(project, None, choices).refused
    assert not project.decisions.exists()


def test_a_rejection_does_not_stand_beside_a_colleagues_acceptance(project, choices, between_turns):
    cod = choices[0]
    choices[0] = Choice(cod.candidate, REJECT, *cod.place)
    between_turns.append(lambda: decide(project, None, [cod]))
    assert decide_all(project, None, choices).refused
    assert project.decisions.get().verdict == ACCEPT
