"""The contract of kinds: whatever a card asks, all that is written once serves it."""

import csv
from typing import NamedTuple

import pytest
from django.template.loader import get_template
from django.test import Client

from pipeline.attach.cards import Place
from pipeline.progress import silent
from pipeline.questions import (
    ConceptSubject,
    LinkSubject,
    Question,
    SenseSubject,
    SynsetSubject,
    WordSubject,
)
from tests import pivot_making
from tests.building import add_card, add_synsets
from tests.snapshot import snapshot
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.candidates.publishing import publish
from wordnet_app.history.changes import changing
from wordnet_app.history.reading import find_changes
from wordnet_app.history.reverting import revert
from wordnet_app.models import Batch, Decision
from wordnet_app.review import queue
from wordnet_app.review.deciding import ACCEPT, REJECT, Choice, decide, preview
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.opinions import asking, settling
from wordnet_app.review.selection import Selection
from wordnet_app.review.sheet_in import import_sheet
from wordnet_app.review.sheet_out import write_sheet


class Case(NamedTuple):
    """A question whose first place can be accepted, with any gloss that this needs."""

    question: Question
    gloss: str = ""
    # False if only a person can say that it is settled.
    resolves_itself: bool = True


def new_word(project, synsets):
    places = [Place("hypernym", synsets["canoe"].uid, 0.95)]
    return Case(Question("word", WordSubject("kayak", "n", sense="2"), places))


def unplaced_synset(project, synsets):
    raft = add_synsets(project, [("raft", None, "logs tied together")])["raft"]
    places = [Place("hypernym", synsets["boat"].uid, 0.95)]
    return Case(Question("unplaced", SynsetSubject(raft.uid), places))


def unfinished_entry(project, synsets):
    raft = add_synsets(project, [("raft", None, "")])["raft"]
    return Case(Question("unfinished", SynsetSubject(raft.uid), [Place("gloss", "", 0.95)]), "logs")


def conflict(project, synsets):
    number = synsets["canoe"].pk - project.wordnet.key_of(0)
    theirs = [["synset", number, {"definitions": '[{"text": "a narrow boat"}]'}]]
    detail = {"clash": "both_changed", "table": "synset", "subject": number, "twin": None}
    detail |= {"ours": [], "theirs": [], "things": theirs, "links": []}
    places = [Place("theirs", "", 0, calibrated=False)]
    question = Question("conflict", WordSubject("canoe", "n", "digest"), places, detail=detail)
    return Case(question, resolves_itself=False)


def concept(project, synsets):
    pivot_making.set_up(project)
    subject = ConceptSubject(pivot_making.concept(project, "cat").uid)
    return Case(Question("concept", subject, [Place("synonym", "new:moggy", 0.95)]))


def misplaced(project, synsets):
    subject = LinkSubject(synsets["canoe"].uid, synsets["boat"].uid)
    raft = add_synsets(project, [("raft", None, "logs tied together")])["raft"]
    places = [Place("hypernym", raft.uid, 0.95, operation="replace")]
    return Case(Question("misplaced", subject, places))


def missing_sense(project, synsets):
    places = [Place("synonym", synsets["boat"].uid, 0.95)]
    return Case(Question("missing_sense", WordSubject("canoe", "n"), places, detail={"senses": 1}))


def duplicate(project, synsets):
    twin = add_synsets(project, [("pirogue", None, "a narrow boat")])["pirogue"]
    places = [Place("keep", synsets["canoe"].uid, 0.95, operation="replace")]
    return Case(Question("duplicate", LinkSubject(synsets["canoe"].uid, twin.uid), places))


def wrong_member(project, synsets):
    places = [Place("synonym", synsets["boat"].uid, 0.95, operation="replace")]
    return Case(Question("wrong_member", SenseSubject(synsets["canoe"].uid, "canoe"), places))


CASES = {
    "word": new_word,
    "unplaced": unplaced_synset,
    "unfinished": unfinished_entry,
    "conflict": conflict,
    "concept": concept,
    "misplaced": misplaced,
    "missing_sense": missing_sense,
    "duplicate": duplicate,
    "wrong_member": wrong_member,
}


@pytest.fixture(params=KINDS.values(), ids=list(KINDS))
def kind(request):
    return request.param


@pytest.fixture
def case(kind, project, synsets):
    return CASES[kind.name](project, synsets)


@pytest.fixture
def card(kind, project, case):
    publish(project.runs.create(), [case.question], kinds=[kind.name])
    return project.candidates.get(kind=kind.name)


@pytest.fixture
def choice(card, case):
    place = case.question.places[0]
    return Choice(card, ACCEPT, place.relation, place.target, gloss=case.gloss)


def state_of(card):
    card.refresh_from_db()
    return card.state


def test_it_has_a_queue_of_its_own_which_empties_no_other(kind, project, owner, case):
    other = next(name for name in KINDS if name != kind.name)
    bystander = add_card(project, "cod")
    project.candidates.update(kind=other)
    for _again in range(2):
        publish(project.runs.create(), [case.question], kinds=[kind.name])
    waiting = {one.kind.name: one.waiting for one in queue.queues_of(project)}
    assert waiting == {kind.name: 1, other: 1}
    assert queue.hand_out(owner, Selection(project, other).queue_for(owner)) == bystander

    publish(project.runs.create(), [case.question], batch=Batch(project=project, name="mine"))
    publish(project.runs.create(), [], kinds=[kind.name])
    [kept] = Selection(project, batch=project.batches.get().pk).words()
    assert (kept.kind, kept.proposals.count()) == (kind.name, len(case.question.places))


def test_it_is_drawn_on_the_card_and_in_the_table(kind, client_of, owner, card):
    client = client_of(owner)
    page = client.get("/p/demo/review/", {"kind": kind.name, "word": card.pk})
    assert get_template(kind.template).template.name in [one.name for one in page.templates]
    table = client.get("/p/demo/candidates/", {"kind": kind.name})
    assert card in [line.word for line in table.context["rows"]]


def accept_on_the_card(project, user, choice, tmp_path):
    choice.drawn = preview(project, [choice]).digest
    decide(project, user, [choice])


def accept_in_a_sheet(project, user, choice, tmp_path):
    path = tmp_path / "sheet.tsv"
    write_sheet(Selection(project, choice.candidate.kind), None, path, silent)
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows[0].update(verdict="accept", gloss=choice.gloss)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter="\t")
        writer.writeheader()
        writer.writerows(rows)
    assert import_sheet(project, user, path).left_out == []


def accept_through_the_api(project, user, choice, tmp_path):
    script = Client(headers={"Authorization": f"Bearer {issue_token(user, 'test')}"})
    listed = script.get("/api/v1/projects/demo/proposals", {"kind": choice.candidate.kind})
    decision = listed.json()["items"][0] | {"verdict": "accept", "gloss": choice.gloss}
    for name in "position", "confidence", "calibrated":
        del decision[name]
    body = {"decisions": [decision]}
    answers = [
        script.post("/api/v1/projects/demo/decisions", body, "application/json").json()
        for _again in range(2)
    ]
    # A merge takes away one of the two synsets that name its card, so a repeat is refused.
    again = None if choice.candidate.kind == "duplicate" else 0
    assert [answer.get("recorded") for answer in answers] == [1, again], answers


def accept_in_bulk(project, user, choice, tmp_path):
    if choice.gloss:
        # A tick has no room for what must be typed.
        accept_on_the_card(project, user, choice, tmp_path)
        return
    client = Client()
    client.force_login(user)
    tick = f"{choice.candidate.pk} {choice.relation} {choice.target}"
    client.post("/p/demo/candidates/decide/", {"verdict": "accept", "place": tick})


def test_every_door_makes_the_edit_that_was_drawn_and_it_is_undone_whole(
    kind, project, owner, card, choice, tmp_path
):
    assert all(preview(project, [choice]).sentences)
    before, results = snapshot(project), []
    for accept in accept_on_the_card, accept_in_a_sheet, accept_through_the_api, accept_in_bulk:
        accept(project, owner, choice, tmp_path)
        assert (state_of(card), project.candidates.filter(kind=kind.name).count()) == ("placed", 1)
        results.append(snapshot(project, ids=False))
        change = find_changes(project, card.lemma).first()
        assert change.summary
        revert(change, owner)
        assert (snapshot(project), state_of(card)) == (before, "waiting")
        assert not Decision.objects.exists()
    assert all(result == results[0] for result in results)


def test_it_leaves_the_queue_when_the_same_edit_is_made_by_hand(
    kind, project, owner, case, card, choice
):
    if kind.subject is WordSubject:
        project.candidates.update(sense="")
    assert kind.resolved(project, [card]) == set()
    with changing(project, owner, "synset:edit") as editor:
        preview(project, [choice]).apply(editor)
    assert (state_of(card) in ("placed", "gone")) == case.resolves_itself
    revert(editor.change, owner)
    assert state_of(card) == "waiting"


def test_a_dismissal_is_remembered(kind, project, owner, case, card):
    before = snapshot(project)
    assert card.lemma in decide(project, owner, [Choice(card, REJECT)]).change.summary
    publish(project.runs.create(), [case.question], kinds=[kind.name])
    assert (state_of(card), snapshot(project)) == ("unplaced", before)


def test_a_second_opinion_can_overturn_a_dismissal(
    kind, client_of, project, owner, reviewer, card, choice
):
    asking.set_share(project, 1)
    decide(project, reviewer, [Choice(card, REJECT)])
    assert list(asking.waiting_for(project, owner)) == [card] * kind.takes_opinions
    if kind.takes_opinions:
        answer = f"{choice.relation} {choice.target}"
        assert f'value="{answer}"' in client_of(owner).get("/p/demo/team/opinions/next/").text
        asking.give(project, owner, card, answer)
        assert "Take the second" in client_of(owner).get("/p/demo/team/opinions/").text
        settling.settle(project.opinions.get(), owner, take_second=True)
        assert state_of(card) == "placed"
