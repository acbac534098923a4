import csv
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from pipeline.attach.cards import Place
from pipeline.errors import InputError
from pipeline.questions import LinkSubject, Question, SenseSubject
from tests import pivot_making
from tests.building import add_card, add_synsets
from tests.snapshot import snapshot
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.audit import verdicts
from wordnet_app.candidates.publishing import publish
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.jobs import lifecycle, running
from wordnet_app.models import Job, Synset
from wordnet_app.review.deciding import ACCEPT, REJECT, Choice, decide
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.gaps import gaps_of


@pytest.fixture
def twins(project):
    rows = [("boat", None, "")]
    for name, gloss in ("skiff", "a small open boat"), ("barge", "a flat hull for freight"):
        rows += [(name, "boat", gloss), (f"{name} boat, {name}", "boat", gloss)]
    return add_synsets(project, rows)


def audit(*options):
    said = StringIO()
    call_command("audit_wordnet", "--project", "demo", *options, stdout=said)
    return said.getvalue()


def waiting(project):
    cards = project.candidates.filter(kind="duplicate", state="waiting", position__isnull=False)
    return {card.lemma.split()[0]: card for card in cards}


def work():
    job = lifecycle.claim(Job.objects.get(state="queued").pk)
    running.execute(job, lambda *_: None)
    return job


def test_the_command_writes_the_file_and_makes_a_batch_beside_other_cards(project, twins, tmp_path):
    word, before = add_card(project, "kayak"), snapshot(project)
    said = audit("--out", tmp_path / "out.tsv")
    assert "Suspects to review: 2, in the batch “Audit”" in said
    assert "There is no corpus" in said
    with (tmp_path / "out.tsv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    assert header == ["kind", "synset", "lemma", "target", "confidence"]
    assert sorted(row[:4] for row in rows) == sorted(
        ["duplicate", twins[name].uid, name, twins[f"{name} boat"].uid]
        for name in ("skiff", "barge")
    )
    word.refresh_from_db()
    assert (word.position, snapshot(project)) == (0, before)
    assert project.batches.get().items.count() == 2


def test_a_second_audit_renews_the_batch_and_remembers_what_is_right(
    project, owner, reviewer, twins, tmp_path
):
    audit("--for", "reviewer")
    project.batches.update(name="Spring cleaning")
    decide(project, owner, [Choice(waiting(project)["skiff"], REJECT)])
    with changing(project, owner, "synset:edit") as editor:
        editor.update(twins["barge"], definitions=[{"text": "the flagship's ceremonial launch"}])
    assert "No suspect" in audit("--out", tmp_path / "out.tsv")
    assert len((tmp_path / "out.tsv").read_text().splitlines()) == 1
    batch = project.batches.get()
    assert (batch.name, batch.assignee, batch.items.count()) == ("Spring cleaning", reviewer, 1)
    assert waiting(project) == {}


def test_a_merge_and_a_dismissal_both_teach_the_next_audit(project, owner, twins):
    audit()
    cards = waiting(project)
    decide(project, owner, [Choice(cards["skiff"], ACCEPT, "keep", twins["skiff"].uid)])
    decide(project, owner, [Choice(cards["barge"], REJECT)])
    assert set(read_synset(twins["skiff"].pk).lemmas) == {"skiff", "skiff boat"}
    assert not Synset.objects.filter(pk=twins["skiff boat"].pk).exists()
    assert sorted(one.was_real for one in verdicts.judgements(project)) == [False, True]


@pytest.mark.parametrize(
    ("options", "message"), [((), "no wordnet to audit"), (("--for", "nobody"), "no reviewer")]
)
def test_what_cannot_be_done_is_refused_before_the_work(project, request, options, message):
    if options:
        request.getfixturevalue("twins")
    with pytest.raises(CommandError, match=message):
        audit(*options)
    assert not Job.objects.exists()


def test_the_button_starts_one_audit_and_health_leads_to_its_cards(client_of, reviewer, twins):
    client = client_of(reviewer)
    assert "Audit the wordnet" in client.get("/p/demo/health/").text
    assert len({client.post("/p/demo/health/audit/").url for _twice in range(2)}) == 1
    assert "An audit is under way" in client.get("/p/demo/health/").text
    work()
    assert "/p/demo/review/?kind=duplicate" in client.get("/p/demo/health/").text
    card = client.get("/p/demo/review/", {"kind": "duplicate"}).text
    assert "the same gloss" in card
    assert "is merged into" in card


def test_the_api_audits_and_gives_the_file(project, reviewer, owner, twins):
    script = Client(headers={"Authorization": f"Bearer {issue_token(reviewer, 'test')}"})
    address = "/api/v1/projects/demo"
    given_away = script.post(f"{address}/audits", {"assignee": owner.username}, "application/json")
    assert given_away.status_code == 403
    assert (
        script.post(f"{address}/audits", {"batch": "Mine"}, "application/json").status_code == 202
    )
    file = script.get(f"{address}/jobs/{work().pk}/download")
    assert b"".join(file.streaming_content).count(b"duplicate\t") == 2
    assert project.batches.get().name == "Mine"


def card_for(project, kind, subject, place):
    publish(project.runs.create(), [Question(kind, subject, [place])], kinds=[kind])
    return project.candidates.get(kind=kind)


def test_a_synset_is_moved_once_and_never_below_itself(project, owner, synsets):
    subject = LinkSubject(synsets["canoe"].uid, synsets["boat"].uid)
    card = card_for(project, "misplaced", subject, Place("hypernym", synsets["fish"].uid, 0.5))

    def move(name):
        decide(project, owner, [Choice(card, ACCEPT, "hypernym", synsets[name].uid)])

    for name in "dugout", "canoe", "boat":
        with pytest.raises(InputError):
            move(name)
    move("fish")
    with pytest.raises(InputError, match="moved already"):
        move("dog")
    assert synsets["canoe"].relations.get(kind="hypernym").target == synsets["fish"]


@pytest.mark.parametrize("is_moved", [True, False])
def test_a_synset_that_loses_its_only_word_keeps_its_concept_and_is_no_gap(
    project, owner, is_moved
):
    pivot_making.set_up(project)
    pivot_making.accept(project, owner, "katt", "dog")
    dog, cat = pivot_making.own(project, "katt"), pivot_making.concept(project, "cat")
    place = Place("synonym", f"pivot:{cat.uid}", 0.5) if is_moved else Place("remove", "", 0.5)
    card = card_for(project, "wrong_member", SenseSubject(dog.uid, "katt"), place)
    before = snapshot(project)
    change = decide(project, owner, [Choice(card, ACCEPT, place.relation, place.target)]).change
    dog.refresh_from_db()
    assert (dog.senses.count(), dog.counterpart) == (0, pivot_making.concept(project, "dog"))
    assert not gaps_of(project).exists()
    holders = Synset.objects.filter(senses__entry__lemma="katt")
    assert [one.counterpart for one in holders] == [cat] * is_moved
    revert(change, owner)
    assert snapshot(project) == before
