"""Real workers, with faults done to them."""

import os
import shutil
import signal
import socket
import subprocess

import pytest
from django.core.files.base import ContentFile

from pipeline import formats
from tests.lmf_xml import small_wordnet
from tests.processes import WINDOWS, children_of, eventually, posix, press_ctrl_c
from wordnet_app.exchange.exporting import start_export
from wordnet_app.exchange.importing import start_import
from wordnet_app.jobs import lifecycle
from wordnet_app.models import Job, Synset
from wordnet_app.projects.projects import create_project
from wordnet_app.proposals.runs import start_run

SYNSETS = 30_000


def ended(job):
    eventually(lambda: job.refresh_from_db() or not job.active)
    return job


@pytest.fixture
def slow_import(machine, project, owner, tmp_path):
    formats.write(
        small_wordnet({f"s{n}": f"w{n}" for n in range(SYNSETS)}), path := tmp_path / "large.xml"
    )
    return start_import(project, owner, [ContentFile(path.read_bytes(), path.name)])


@pytest.mark.parametrize(
    "victims", ["worker", pytest.param("child", marks=posix), pytest.param("both", marks=posix)]
)
def test_a_killed_import_shows_nothing_and_is_done_again(machine, project, slow_import, victims):
    worker = machine.worker()
    eventually(project.wordnets.filter(published=False).exists)
    if victims == "both":
        worker.send_signal(signal.SIGSTOP)  # or it would see its child die
    if victims != "worker":
        os.kill(children_of(worker.pid)[0], signal.SIGKILL)
    if victims != "child":
        worker.kill()
        project.refresh_from_db()
        assert not Synset.objects.of(project.wordnet_id).exists()
        machine.worker(LEXREVIEW_JOB_SILENCE="5")
    assert (ended(slow_import).state, slow_import.error) == ("done", "")
    project.refresh_from_db()
    assert slow_import.attempt > 1
    assert Synset.objects.count() == Synset.objects.of(project.wordnet_id).count() == SYNSETS


def test_a_cancelled_import_leaves_nothing(machine, project, slow_import):
    machine.worker()
    eventually(project.wordnets.filter(published=False).exists)
    lifecycle.cancel(slow_import)
    assert ended(slow_import).state == "cancelled"
    assert (project.wordnets.count(), Synset.objects.count()) == (1, 0)
    eventually(lambda: not any((project.folder / "uploads").iterdir()))


def test_two_workers_share_jobs_and_a_repeated_message_does_nothing(machine, owner, files):
    workers = [machine.worker(), machine.worker()]
    upload = ContentFile(files[0].read_bytes(), "sample.xml")
    started = [
        start_import(create_project(f"p{n}", "en", owner), owner, [upload]) for n in range(6)
    ]
    for job in started * 2:
        lifecycle.send(job.pk)
    if not WINDOWS:
        eventually(lambda: all(children_of(worker.pid) for worker in workers))
    assert [(ended(job).state, job.attempt) for job in started] == [("done", 1)] * 6


def test_a_run_waits_for_the_corpus_before_it(machine, project, owner, files):
    wordnet, text = (ContentFile(path.read_bytes(), path.name) for path in files)
    start_import(project, owner, [wordnet])
    lifecycle.start(project, owner, "add_corpus", "Adding", [text], name="text")
    run = start_run(project, owner, method="paper")
    machine.worker()
    assert (ended(run).state, run.error) == ("done", "")


@pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not on the PATH")
def test_jobs_outlive_a_restart_of_redis(machine, ready, owner, api):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    redis = machine.start(command, stdout=subprocess.DEVNULL)
    with api(machine.serve(REDIS_URL=f"redis://127.0.0.1:{port}"), owner) as client:

        def export():
            return Job.objects.get(
                pk=client.post("demo/exports", json={}).raise_for_status().json()["id"]
            )

        assert ended(export()).state == "done"
        redis.kill()
        while_down = export()
        machine.start(command, stdout=subprocess.DEVNULL)
        assert [ended(job).state for job in (while_down, export())] == ["done", "done"]


@posix
def test_a_killed_export_is_written_again(machine, project, owner, slow_import):
    worker = machine.worker()
    ended(slow_import)
    job = start_export(project, owner)
    eventually(lambda: job.folder.exists() and any(job.folder.iterdir()))
    os.kill(children_of(worker.pid)[-1], signal.SIGKILL)
    assert (ended(job).state, job.attempt) == ("done", 2)
    assert (job.folder / job.result["download"]).read_text().count("<Synset ") == SYNSETS


def test_ctrl_c_keeps_a_job_and_its_upload_however_often_it_comes(machine, project, slow_import):
    Job.objects.update(attempt=lifecycle.ATTEMPTS)
    server = machine.serve()
    eventually(project.wordnets.filter(published=False).exists)
    press_ctrl_c(server)
    server.communicate(timeout=60)
    slow_import.refresh_from_db()
    assert (slow_import.state, slow_import.paths[0].exists()) == ("queued", True)
