import csv
import threading

import pytest
import wn
from django.core.management import CommandError, call_command
from django.db import connection

from pipeline import formats
from pipeline.wordnet.index import Wordnet
from tests.building import finish_jobs
from tests.lmf_xml import EVERYTHING, canonical, dtd_errors, fill
from wordnet_app.db.reading import snapshot
from wordnet_app.exchange.exporting import current_records
from wordnet_app.exchange.jobs import export_wordnet
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.models import Project, Synset
from wordnet_app.projects.projects import create_project, describe_lexicon
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.graphs import graph_of


@pytest.fixture
def imported(project):
    records = list(formats.read([EVERYTHING]))[:11]
    del records[0].extra["Requires"]
    fill(project, records)
    return project


@pytest.fixture
def export(tmp_path):
    def run(name="out.xml", project="demo", **options):
        call_command("export_wordnet", project=project, out=tmp_path / name, **options)
        return tmp_path / name

    return run


@pytest.fixture
def load_with_wn(tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    return lambda path: wn.add(path, progress_handler=None)


def synset(project, uid):
    return Synset.objects.get(wordnet=project.wordnet_id, uid=uid)


def add_kayak(project, parent="all-canoe"):
    with changing(project, None, "synset:add") as editor:
        editing.new_synset(editor, ["kayak"], "n", "a covered canoe", synset(project, parent))
        editing.add_sense(editor, synset(project, "all-boat"), "craft")
    return editor.change


def version(project):
    return current_records(project)[0].version


def test_only_a_changed_wordnet_gets_a_new_version(imported, export):
    original = canonical(export())
    change = add_kayak(imported)
    assert (changed := version(imported)).startswith("2.1+")
    assert version(imported) == changed
    revert(change, None)
    assert canonical(export()) == original
    add_kayak(imported)
    assert version(imported) not in (changed, "2.1")


def test_a_version_that_the_owner_sets_holds_until_the_next_change(imported, owner):
    change = add_kayak(imported)
    describe_lexicon(imported, owner, {}, version="3.0")
    assert version(imported) == "3.0"
    revert(change, None)
    assert version(imported).startswith("3.0+")


def test_a_new_member_follows_the_stated_ones(imported):
    add_kayak(imported)
    members = Wordnet(current_records(imported)).synset_by_id["all-boat"].members
    assert members[:2] == ["all-bark-1", "all-boat-1"]
    assert len(members) == 3


def test_an_export_is_valid_after_a_synset_is_deleted(imported, export):
    for uid in ("all-travel", "all-boat"):
        with changing(imported, None, "synset:delete") as editor:
            editing.delete_synset(editor, synset(imported, uid))
        assert dtd_errors(export()) == []


def test_a_wordnet_from_nothing_is_valid_and_loads_in_wn(project, synsets, export, load_with_wn):
    load_with_wn(out := export())
    assert wn.synsets("canoe")[0].hypernyms()[0].lemmas() == ["boat", "vessel"]
    assert dtd_errors(out) == []


def test_an_empty_wordnet_is_not_written(project, export, tmp_path):
    with pytest.raises(CommandError, match="nothing to export"):
        export()
    assert list(tmp_path.iterdir()) == []


def test_our_work_is_an_extension_that_wn_and_another_project_can_add(
    imported, export, load_with_wn
):
    base = export("base.xml")
    add_kayak(imported)
    ours = export("ours.xml", only="extension")
    load_with_wn(base)
    load_with_wn(ours)
    assert wn.synsets("kayak")[0].hypernyms()[0].id == "all-canoe"
    other = create_project("other", "en")
    call_command("import_wordnet", str(base), project="other")
    call_command("import_wordnet", str(ours), project="other")
    other.refresh_from_db()
    assert graph_of(other.wordnet_id) == graph_of(imported.wordnet_id)
    assert dtd_errors(ours) == []


def test_work_below_an_extensions_synset_is_exported_in_the_extension(imported, export):
    base = export("base.xml")
    add_kayak(imported)
    call_command(
        "import_wordnet", str(base), str(export("ours.xml", only="extension")), project="other"
    )
    other = Project.objects.get(slug="other")
    with changing(other, None, "synset:add") as editor:
        kayak = Synset.objects.get(wordnet=other.wordnet_id, senses__entry__lemma="kayak")
        editing.new_synset(editor, ["qajaq"], "n", "", kayak)
    records = current_records(other)
    heading = next(at for at, record in enumerate(records) if getattr(record, "extends", ""))
    assert records[heading].extra["Extends"]["version"] == records[0].version
    assert kayak.uid not in {target for _, _, target in Wordnet(records[:heading]).synset_links}
    assert len([link for link in Wordnet(records[heading:]).synset_links if kayak.uid in link]) == 4
    listed = (
        export("changes.csv", project="other", only="changes")
        .read_text("utf-8-sig")
        .splitlines()[1:]
    )
    assert len(listed) == 5
    assert all("qajaq" in row for row in listed)


def test_the_list_of_changes_has_what_an_extension_cannot_hold(imported, export):
    add_kayak(imported)
    with changing(imported, None, "synset:delete") as editor:
        editing.delete_synset(editor, synset(imported, "all-dish"))
    with export("changes.csv", only="changes").open(encoding="utf-8-sig") as file:
        rows = {
            (row["change"], row["of"], row["fits an extension"]) for row in csv.DictReader(file)
        }
    assert {("synset added", "{kayak}", "yes"), ("synset removed", "{boat}", "no")} <= rows


def test_a_viewer_is_told_the_losses_and_downloads_the_file(imported, viewer, client_of):
    client = client_of(viewer)
    assert "Synset without words" in client.get("/p/demo/export/").text
    assert "pronunciations" in client.get("/p/demo/export/losses/?format=tab").text
    client.post("/p/demo/export/", {"format": "tab"})
    job = finish_jobs()
    assert "OMW .tab cannot hold pronunciations: 1 (all-boat-n)" in job.result["notes"]
    assert b"canoe" in client.get(f"/p/demo/jobs/{job.pk}/download/").getvalue()


def test_an_old_export_loses_its_button_with_its_file(imported, viewer, client_of, monkeypatch):
    monkeypatch.setattr(export_wordnet, "DOWNLOADS_KEPT", 1)
    client, pages = client_of(viewer), []
    for form in ("tab", "csv"):
        client.post("/p/demo/export/", {"format": form})
        pages.append(f"/p/demo/jobs/{finish_jobs().pk}/")
    assert [f"{page}download/" in client.get(page).text for page in pages] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_neither_sees_nor_holds_up_a_reviewer(imported):
    def review():
        add_kayak(imported)
        connection.close()

    with snapshot():
        before = current_records(imported)
        (reviewer := threading.Thread(target=review)).start()
        reviewer.join()
        assert current_records(imported) == before
    assert current_records(imported) != before
