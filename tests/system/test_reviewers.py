"""Decisions sent to a real server while things happen to it."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event

import httpx
import pytest
from django.core.files.base import ContentFile

from pipeline import formats
from tests.conftest import member
from tests.lmf_xml import small_wordnet
from tests.processes import eventually
from wordnet_app.exchange.importing import start_import
from wordnet_app.models import Entry, Job, Role
from wordnet_app.projects.projects import create_project
from wordnet_app.proposals.runs import start_run


def accept(client, *lemmas):
    place = {"pos": "n", "verdict": "accept", "relation": "hypernym", "synset": "sample-s0"}
    return client.post(
        "demo/decisions", json={"decisions": [place | {"lemma": lemma} for lemma in lemmas]}
    )


def placed(project):
    """Each accepted word must have its decision, its entry and its link."""
    decided = sorted(project.decisions.values_list("candidate__lemma", flat=True))
    linked = Entry.objects.filter(
        lemma__startswith="new ", senses__synset__relations__kind="hypernym"
    )
    assert sorted(linked.values_list("lemma", flat=True)) == decided
    assert Entry.objects.filter(lemma__startswith="new ").count() == len(decided)
    return set(decided)


def test_twenty_reviewers_work_through_an_import_and_a_run(machine, ready, owner, api, tmp_path):
    server, stop = machine.serve(), Event()
    clients = [
        machine.enter_context(api(server, member(ready, f"r{n}", Role.REVIEWER))) for n in range(20)
    ]
    formats.write(
        small_wordnet({f"s{n}": f"w{n}" for n in range(20_000)}), path := tmp_path / "large.xml"
    )

    def review(number):
        sent = []
        while not sent or not stop.wait(1):
            clients[number].get("demo/proposals").raise_for_status()
            sent.append(f"new {number} {len(sent)}")
            accept(clients[number], sent[-1]).raise_for_status()
        return sent

    with ThreadPoolExecutor(20) as reviewers:
        work = reviewers.map(review, range(20))
        try:
            start_import(
                create_project("other", "en", owner),
                owner,
                [ContentFile(path.read_bytes(), path.name)],
            )
            start_run(ready, owner)
            eventually(lambda: not Job.objects.filter(state__in=Job.ACTIVE).exists(), seconds=300)
        finally:
            stop.set()
        acknowledged = {lemma for sent in work for lemma in sent}
    assert list(Job.objects.values_list("state", "error")) == [("done", "")] * 2
    assert placed(ready) == acknowledged


def test_a_killed_server_has_kept_every_batch_that_it_acknowledged(machine, ready, owner, api):
    server, acknowledged = machine.serve("--no-worker"), set()

    def review(client):
        with client, suppress(httpx.TransportError):
            for batch in count():
                lemmas = [f"new {batch} {number}" for number in range(20)]
                accept(client, *lemmas).raise_for_status()
                acknowledged.update(lemmas)

    with ThreadPoolExecutor() as reviewers:
        work = reviewers.submit(review, api(server, owner))
        eventually(lambda: len(acknowledged) >= 100 or work.done())
        server.kill()
        work.result()
    assert placed(ready) >= acknowledged
    assert len(placed(ready)) % 20 == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
def test_a_full_disk_is_named_and_loses_nothing(machine, ready, owner, api, files):
    import resource

    """A limit on the size of files stands for the disk: writes fail alike, and it can be lifted."""
    server = machine.serve("--no-worker")
    with api(server, owner) as client:
        accept(client, "new before").raise_for_status()
        _, unlimited = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1000, unlimited))
        upload = client.post("demo/corpora", files={"files": files[1].read_bytes()})
        assert (upload.status_code, "disk is full" in upload.text) == (507, True)
        during = accept(client, "new during")
        assert during.status_code in (200, 507)  # PostgreSQL has a disk of its own
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        accept(client, "new after").raise_for_status()
    assert placed(ready) == {"new before", "new after"} | (
        {"new during"} if during.is_success else set()
    )
    assert not Job.objects.exists()
