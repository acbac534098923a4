"""What people stored with commit aa63823 opens whole."""

from collections import Counter
from pathlib import Path
from shutil import copy

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from pipeline import formats
from tests.building import finish_jobs
from tests.exchange.test_archives import altered
from tests.outline import places_of
from wordnet_app.history.reverting import revert
from wordnet_app.models import Job, Project
from wordnet_app.sources import text

HERE = Path(__file__).parent


def assert_exports_as(project, name, tmp_path):
    call_command("export_wordnet", out=tmp_path / name, project=project.slug)
    assert list(formats.read([tmp_path / name])) == list(formats.read([HERE / name]))


def states_of(project):
    return dict(project.candidates.values_list("lemma", "state"))


def test_the_wordnets_export_as_they_did_and_every_change_can_be_undone(released, tmp_path):
    for slug, project in released.items():
        assert_exports_as(project, f"{slug}.xml", tmp_path)
        for change in project.changes.standing().order_by("-pk"):
            revert(change, None)
        project.refresh_from_db()
        assert_exports_as(project, f"{slug}-undone.xml", tmp_path)
        assert not project.decisions.exists()
        assert not project.opinions.exists()
        assert set(states_of(project).values()) == {"waiting"}


def test_the_teams_work_is_all_there(released):
    boats = released["boats"]
    assert Counter(boats.decisions.values_list("verdict", flat=True)) == {
        "accept": 7,
        "junk": 2,
        "reject": 1,
    }
    expected = {"kajakk": "placed", "qx": "junk", "hest": "deferred", "snekke": "waiting"}
    assert states_of(boats).items() >= expected.items()
    assert places_of(boats, "kajakk") == ["kajakk < kano"]
    assert boats.comments.get().text == "Fra grønlandsk?"
    assert list(boats.opinions.order_by("pk").values_list("disputed", flat=True)) == [1, 0, 0]
    assert str(boats.pivot) == "pivot"
    assert boats.translation_lists.get().rows.count() == 4
    assert text.lines_of(boats, "kajakk")


def test_its_pages_open_and_its_queued_job_is_done(released, client_of):
    client, boats = client_of(User.objects.get(username="owner")), released["boats"]
    changes = [f"history/{change.pk}/" for change in boats.changes.all()]
    for page in ["", "review/", "wordnet/", "history/", *changes]:
        assert client.get(f"/p/boats/{page}", follow=True).status_code == 200, page
    finish_jobs()
    assert set(Job.objects.values_list("state", flat=True)) == {"done"}


def test_the_command_restores_an_old_archive_without_its_holds(db):
    call_command("restore_project", HERE / "boats.lexreview.zip", project="boats")
    project = Project.objects.get()
    assert project.changes.count() == 20
    assert not project.candidates.exclude(holder=None).exists()
    assert not any((project.folder / "upgrading").iterdir())


def test_a_damaged_old_archive_is_refused_and_leaves_nothing(db, tmp_path):
    path = copy(HERE / "keys.lexreview.zip", tmp_path)
    altered(path, lambda members: members["decision"][0].update(change_id=999))
    with pytest.raises(CommandError, match="damaged"):
        call_command("restore_project", Path(path), project="keys")
    assert not Project.objects.exists()
