"""A job that has lost its claim can write and publish nothing."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.core.files.base import ContentFile
from django.db import connection

from pipeline import formats
from tests.building import finish_jobs
from tests.conftest import member
from tests.lmf_xml import small_wordnet
from tests.processes import eventually
from wordnet_app.db import bulk
from wordnet_app.db.fence import ClaimLost, fenced
from wordnet_app.exchange.importing import start_import
from wordnet_app.jobs import lifecycle, running
from wordnet_app.models import Entry, Job, Project, Relation, Role, Sense, Synset
from wordnet_app.projects.deleting import delete_project

SYNSETS = 300


def elsewhere(act):
    """On a connection of its own, as another process would."""

    def act_and_close():
        act()
        connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(act_and_close).result()


@pytest.fixture
def import_meeting(transactional_db, project, owner, tmp_path, monkeypatch):
    """Does an import, in the middle of whose rows something happens. Gives its job."""
    path = tmp_path / "wordnet.xml"
    formats.write(small_wordnet({f"s{n}": f"w{n}" for n in range(SYNSETS)}), path)
    job = start_import(project, owner, [ContentFile(path.read_bytes(), path.name)])
    monkeypatch.setattr("wordnet_app.jobs.heartbeat.BEAT_SECONDS", 3600)

    def run(event):
        insert, calls = bulk.insert, count()

        def insert_after_event(*arguments):
            if next(calls) == 1:
                elsewhere(event)
            insert(*arguments)

        monkeypatch.setattr(bulk, "insert", insert_after_event)
        running.execute(claimed := lifecycle.claim(job.pk))
        return claimed

    return run


def wordnet_rows():
    return sum(model.objects.count() for model in (Entry, Sense, Synset, Relation))


def test_a_silent_job_whose_process_lives_keeps_its_claim(import_meeting, settings):
    settings.JOB_SILENCE_SECONDS = 0
    job = import_meeting(running.recover_silent)
    assert (job.state, job.attempt) == ("done", 1)
    assert Synset.objects.of(job.project.wordnet_id).count() == SYNSETS


def test_a_job_recovered_from_another_machine_writes_no_more(import_meeting, project):
    def recover():
        job = Job.objects.get()
        lifecycle.take_over(job)
        running.discard(job)
        lifecycle.give_back(job)

    job = import_meeting(recover)
    assert (job.state, wordnet_rows(), project.wordnets.count()) == ("queued", 0, 1)
    running.execute(job := lifecycle.claim(job.pk))
    assert (job.state, Synset.objects.count()) == ("done", SYNSETS)


def test_deleting_a_project_during_its_import_leaves_nothing(import_meeting, project):
    job = import_meeting(lambda: delete_project(project))
    finish_jobs()
    assert (job.error, wordnet_rows()) == ("This project has been deleted.", 0)
    assert not project.folder.exists()


def test_every_kind_of_write_is_refused_without_the_claim(transactional_db, project):
    job = lifecycle.start_here(project, "check_wordnet", "Checking")
    project.comments.create(lemma="a", key="a", text="kept")
    claim = job.claim
    lifecycle.take_over(job)
    writes = [
        lambda: project.corpora.create(name="late"),
        lambda: project.comments.update(text="altered"),
        project.comments.all().delete,
    ]
    for write in writes:
        with fenced(claim), pytest.raises(ClaimLost):
            write()
    assert (project.comments.get().text, project.corpora.count()) == ("kept", 0)


def test_people_who_decide_while_the_project_is_deleted_are_told(machine, ready, api):
    server = machine.serve("--no-worker")
    clients = [api(server, member(ready, f"r{n}", Role.REVIEWER)) for n in range(4)]
    place = {"pos": "n", "verdict": "accept", "relation": "hypernym", "synset": "sample-s0"}

    def review(client):
        status, numbers = 200, count()
        with client:
            while status == 200:
                decision = place | {"lemma": f"new {id(client)} {next(numbers)}"}
                status = client.post("demo/decisions", json={"decisions": [decision]}).status_code
        return status

    with ThreadPoolExecutor(4) as reviewers:
        statuses = reviewers.map(review, clients)
        try:
            eventually(lambda: ready.decisions.count() > 8)
            delete_project(ready)
        except BaseException:
            server.kill()
            raise
        assert set(statuses) == {404}
    finish_jobs()
    assert (Project.objects.count(), wordnet_rows()) == (0, 0)
