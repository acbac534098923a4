"""Files stay private, and their names and contents break nothing."""

import os
import stat
import sys
from pathlib import Path, PurePosixPath
from shutil import copy

import pytest
from django.core.management import call_command

from lexreview.drives import is_network_mount
from tests.processes import posix
from tests.system.test_serve import lexreview
from wordnet_app.models import Project

linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are Unicode")
LINUX_MOUNTS = """/dev/sda1 on / type ext4 (rw)
files:/home on /home type nfs4 (rw,vers=4.2)
/dev/sdb1 on /home/local disk type ext4 (rw)
"""
MACOS_MOUNTS = "/dev/disk3s1 on / (apfs, local)\n//me@files/x on /Volumes/x (smbfs, nodev)\n"


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
def test_a_folder_that_others_can_open_shows_them_nothing(machine, tmp_path):
    (tmp_path / "projects").mkdir(0o755)
    (tmp_path / "lexreview.sqlite3").touch(0o644)
    tmp_path.chmod(0o755)
    there = {"LEXREVIEW_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    lexreview("check", **there).check_returncode()
    assert {path.name: mode_of(path) for path in tmp_path.iterdir()} == {
        "projects": 0o700,
        "lexreview.sqlite3": 0o600,
        "broker.sqlite3": 0o600,
        "secret_key": 0o600,
    }


@posix
@pytest.mark.parametrize("command", ["export_wordnet", "save_project"])
def test_a_private_file_that_is_written_over_stays_private(project, synsets, tmp_path, command):
    (out := tmp_path / "out.xml").touch(0o600)
    call_command(command, project="demo", out=out)
    assert out.stat().st_size
    assert mode_of(out) == 0o600


@linux
def test_latin_1_names_and_null_characters_break_neither_history_nor_saving(
    project, owner, client_of, files, tmp_path
):
    def named(name):
        return tmp_path / os.fsdecode(name.encode("latin-1"))

    rows = ["la\0ks\thypernym\tsample-s0\taccept", "sei\thypernym\tnew:f\0k\treject"]
    named("på.tsv").write_text("\n".join(["lemma\trelation\tsynset\tverdict", *rows]))
    named("ordbok-å.tsv").write_text("lemma\ttranslation\nbåt\tboat\n")
    wordnet, text = (Path(copy(path, named("å" + path.name))) for path in files)
    call_command("import_wordnet", wordnet, project="demo")
    call_command("set_pivot", wordnet, project="demo")
    call_command("add_corpus", text, project="demo")
    call_command("add_translations", named("ordbok-å.tsv"), project="demo")
    call_command("import_decisions", named("på.tsv"), project="demo")
    call_command("save_project", project="demo", out=named("å.zip"), with_corpora=True)
    call_command("restore_project", named("å.zip"), project="copy")
    client = client_of(owner)
    assert "på.tsv" in client.get(f"/p/demo/history/{project.changes.latest('pk').pk}/").text
    for page in ["history/", *(f"jobs/{job.pk}/" for job in project.jobs.all())]:
        assert client.get(f"/p/demo/{page}").status_code == 200
    assert Project.objects.get(slug="copy").decisions.count() == 2


@pytest.mark.parametrize(
    ("folder", "mounts", "remote"),
    [
        ("/home/me/data", LINUX_MOUNTS, True),
        ("/home/local disk/data", LINUX_MOUNTS, False),
        ("/homework", LINUX_MOUNTS, False),
        ("/Volumes/x", MACOS_MOUNTS, True),
        ("/Users/me", MACOS_MOUNTS, False),
    ],
)
def test_a_network_drive_is_recognised(folder, mounts, remote):
    assert is_network_mount(PurePosixPath(folder), mounts) == remote
