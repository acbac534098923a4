import json
import os
import subprocess
import threading
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection

from pipeline import limits
from pipeline.errors import InputError
from tests.building import add_card, finish_jobs
from tests.busy_project import fill
from tests.processes import LEXREVIEW
from wordnet_app.accounts import credentials
from wordnet_app.exchange.archives import reading, restoring, saving
from wordnet_app.exchange.archives.tables import LEFT_OUT, columns_of, rows_of, tables
from wordnet_app.exchange.exporting import current_records
from wordnet_app.history.reverting import revert
from wordnet_app.models import Change, Project, Role, Synset
from wordnet_app.projects.projects import create_project
from wordnet_app.review import comments
from wordnet_app.review.deciding import Choice, decide_many, verdicts
from wordnet_app.sources import text


@pytest.fixture
def archive(project, reviewer, tmp_path):
    fill(project, reviewer).own_vectors.write_text("1 2\nboat 0.5 0.5\n")
    saving.save(project, tmp_path / "saved.zip", with_corpora=True)
    return tmp_path / "saved.zip"


def restore(path, slug="copy", **options):
    call_command("restore_project", str(path), project=slug, **options)
    return Project.objects.get(slug=slug)


def portrait(project):
    """Every value, with a key as its row's place in its table. `steps` are tested by reverting."""
    rows = {
        table: [row for part in rows_of(table, project) for row in part.values()]
        for table in tables()
    }
    rows[Project] = list(Project.objects.filter(pk=project.pk).values())
    places = {table: {row["id"]: place for place, row in enumerate(rows[table])} for table in rows}
    places[User] = {
        user.pk: user.username.removesuffix(" (restored)") for user in User.objects.all()
    }

    def shown(field, value):
        return places.get(field.related_model, {}).get(value) if field.is_relation else value

    return {
        table.__name__: [
            {
                name: shown(field, row[name])
                for name, field in columns_of(table).items()
                if name != "steps"
            }
            for row in rows[table]
        ]
        for table in rows
    }


def undo_all(project):
    for change in project.changes.standing().order_by("-pk"):
        revert(change, None)
    return current_records(project)


def altered(path, alter):
    """`alter` gets the members by name: the manifest as a dict, each table as a list of dicts."""
    with ZipFile(path) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    members["manifest"] = manifest = json.loads(members.pop("manifest.json"))
    for name, table in manifest["tables"].items():
        lines = members.pop(f"tables/{name}.jsonl").splitlines()
        members[name] = [
            dict(zip(["id", *table["columns"]], json.loads(line), strict=True)) for line in lines
        ]
    alter(members)
    for name, table in manifest["tables"].items():
        rows = [[row[column] for column in ["id", *table["columns"]]] for row in members.pop(name)]
        members[f"tables/{name}.jsonl"] = "".join(json.dumps(row) + "\n" for row in rows)
    members["manifest.json"] = json.dumps(members.pop("manifest"))
    with ZipFile(path, "w", ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return path


def everything():
    return {
        table: list(table.objects.order_by("pk").values())
        for table in [Project, *tables(), *LEFT_OUT]
    }


def test_every_table_is_saved_or_is_about_accounts_and_jobs():
    unsaved = set(apps.get_app_config("wordnet_app").get_models()) - {Project, *tables(), *LEFT_OUT}
    assert {table.__name__ for table in unsaved} == {"ApiToken", "PasswordAttempt", "PasswordReset"}


def test_a_restored_project_is_the_same_and_its_history_reverts_without_touching_the_original(
    project, archive
):
    before, copy = portrait(project), restore(archive)
    assert portrait(copy) == before
    assert current_records(copy) == current_records(project)
    assert text.lines_of(copy, "kayak") == text.lines_of(project, "kayak") != []
    assert copy.own_vectors.read_text() == project.own_vectors.read_text()
    undone = undo_all(copy)
    assert portrait(project) == before
    assert undone == undo_all(project)
    assert copy.language == "en"


def test_an_archive_goes_to_a_new_sqlite_installation_and_back(project, archive, tmp_path):
    """With the suite on PostgreSQL, this crosses between the databases in both directions."""
    there = {
        "DATABASE_URL": "",
        "LEXREVIEW_DATA_DIR": str(tmp_path / "there"),
        "DJANGO_SETTINGS_MODULE": "lexreview.settings",
    }
    for command in (
        ["restore_project", archive],
        ["save_project", "--with-corpora", "--out", tmp_path / "back.zip"],
    ):
        subprocess.run(
            [*LEXREVIEW, *command, "--project", "away"], env=os.environ | there, check=True
        )
    copy = restore(tmp_path / "back.zip")
    assert portrait(copy) == portrait(project)
    assert undo_all(copy) == undo_all(project)


def test_the_buttons_give_the_restorer_a_project_and_nobody_elses_account(
    client_of, project, owner, reviewer, outsider
):
    fill(project, reviewer)
    client_of(owner).post("/p/demo/settings/archive/")
    download = client_of(owner).get(f"/p/demo/jobs/{finish_jobs().pk}/download/")
    page = (
        client_of(outsider)
        .post("/restore/", {"archive": SimpleUploadedFile("a.zip", download.getvalue())})
        .url
    )
    copy = finish_jobs().project
    assert "held no corpora" in client_of(outsider).get(page).text
    assert list(copy.memberships.values_list("user", "role")) == [(outsider.pk, Role.OWNER)]
    assert not copy.invitations.exists()
    (author,) = User.objects.filter(pk__in=copy.changes.values("user"))
    assert (author.username, author.is_active, author.has_usable_password()) == (
        "reviewer (restored)",
        False,
        False,
    )
    assert not credentials.may_reset(outsider, author)


def test_restored_authors_leave_the_first_account_link_open(archive):
    restore(archive)
    User.objects.filter(is_active=True).delete()
    assert User.objects.exists()
    assert credentials.needs_first_account()


def test_an_archive_holds_one_moment_and_holds_up_nobody(
    transactional_db, project, owner, tmp_path
):
    def comment():
        comments.add_comment(project, owner, "late", "written while the archive was")
        connection.close()

    def write_meanwhile(*_progress):
        (thread := threading.Thread(target=comment)).start()
        thread.join()

    saving.save(project, tmp_path / "a.zip", progress=write_meanwhile)
    assert project.comments.exists()
    assert not restore(tmp_path / "a.zip").comments.exists()


def test_an_archive_that_names_another_projects_rows_cannot_reach_them(archive, outsider):
    victim = fill(Project.objects.get(slug="other"), outsider)
    synset, before = Synset.objects.of(victim.wordnet_id).first(), portrait(victim)

    def aim(members):
        members["manifest"]["project"] |= {"pivot_id": victim.wordnet_id, "run_id": victim.run_id}
        members["comment"][0] |= {"project_id": victim.pk, "user_id": outsider.pk}
        members["proposal"][0]["synset_id"] = synset.pk
        members["change"][0]["steps"] = [
            ["project", victim.pk, {"name": "taken"}, {"name": victim.name}]
        ]
        members["change"][1]["steps"] = [
            ["synset", synset.pk, {"uid": "taken"}, {"uid": synset.uid}]
        ]

    copy = restore(altered(archive, aim))
    first, second = copy.changes.order_by("pk")[:2]
    revert(first, None)
    with pytest.raises(InputError):
        revert(second, None)
    assert (copy.pivot_id, copy.run_id, copy.comments.get().user) == (None, None, None)
    assert not synset.proposals.filter(run__project=copy).exists()
    assert portrait(victim) == before


def step(*parts):
    return lambda members: members["change"][0].update(steps=[list(parts)])


def cell(table, **values):
    return lambda members: members[table][0].update(values)


REFUSED = {
    "newer version": (lambda members: members["manifest"].update(version=2), "newer"),
    "unknown migration": (lambda members: members["manifest"].update(migration="9999_x"), "newer"),
    "another's folder": (
        lambda members: members["manifest"]["project"].update(key="0" * 32),
        "newer",
    ),
    "path out": (lambda members: members.update({"corpora/../../../out": b""}), "damaged"),
    "lost rows": (lambda members: members["sense"].pop(), "damaged"),
    "no wordnet": (
        lambda members: members["manifest"]["project"].update(wordnet_id=None),
        "damaged",
    ),
    "step grants a role": (
        step("membership", 1, {"user_id": 1, "project_id": 1, "role": 3}, None),
        "damaged",
    ),
    "step moves the folder": (step("project", 1, {"key": "0" * 32}, {}), "damaged"),
    "step names a key": (step("comment", 1, {"id": 1}, {}), "damaged"),
    "keys overflow": (cell("wordnet", next_number=2**32), "damaged"),
    "row of no wordnet": (cell("entry", id=(999_999 << 32) + 1), "damaged"),
    "wrong type": (cell("synset", definitions="text"), "damaged"),
    "wrong choice": (cell("candidate", state="x"), "damaged"),
    "missing value": (cell("entry", lemma=None), "damaged"),
    "broken link": (cell("decision", change_id=999_999), "damaged"),
}


def test_an_altered_archive_is_refused_and_leaves_nothing(transactional_db, archive):
    before, whole = everything(), archive.read_bytes()
    for alter, message in REFUSED.values():
        archive.write_bytes(whole)
        with pytest.raises(CommandError, match=message):
            restore(altered(archive, alter))
        assert everything() == before


def test_other_files_and_oversized_archives_are_refused_at_once(
    client_of, owner, archive, tmp_path, monkeypatch
):
    (tmp_path / "half.zip").write_bytes(archive.read_bytes()[:-100])
    with (tmp_path / "half.zip").open("rb") as file:
        assert "not a whole archive" in client_of(owner).post("/restore/", {"archive": file}).text
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(CommandError, match="more than the limit"):
        restore(archive)
    assert Project.objects.count() == 1


def test_an_archive_from_before_a_column_or_table_was_added_restores(archive):
    def age(members):
        members["manifest"]["tables"]["candidate"]["columns"].remove("frequency")
        del members["manifest"]["tables"]["comment"], members["comment"]

    assert set(restore(altered(archive, age)).candidates.values_list("frequency", flat=True)) == {0}


def test_a_restore_that_was_cut_off_shows_nothing_and_can_be_repeated(project, archive):
    def die(stage, *_):
        if stage == "Restoring the text":
            raise SystemExit

    empty = create_project("copy", "en", name="Demo")
    with pytest.raises(SystemExit):
        restoring.restore(empty, archive, progress=die)
    assert not empty.changes.exists()
    assert portrait(restore(archive)) == portrait(project)
    assert Change.objects.count() == 2 * project.changes.count()
    with pytest.raises(CommandError, match="not empty"):
        restore(archive)


def test_an_act_undone_in_parts_restores_across_commits(
    transactional_db, project, synsets, tmp_path, monkeypatch
):
    monkeypatch.setattr(verdicts, "WORDS_A_PART", 1)
    monkeypatch.setattr(reading, "ROWS_A_COMMIT", 1)
    junk = [Choice(add_card(project, lemma), "junk") for lemma in ("teh", "adn", "fo")]
    revert(decide_many(project, None, junk).change, None)
    saving.save(project, tmp_path / "saved.zip")
    restored = restoring.restore(create_project("copy", "en"), tmp_path / "saved.zip")
    acts = restored.changes.filter(part_of=None)
    assert [act.parts.count() for act in acts] == [2, 2]
