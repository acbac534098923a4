import shutil

import pytest
from django.core.management import CommandError, call_command

from pipeline import sample
from tests.building import add_card, finish_jobs
from wordnet_app.db import bulk
from wordnet_app.history.reverting import revert
from wordnet_app.models import Change, Lexicon, Project, Proposal, Synset
from wordnet_app.projects.projects import free_slug

METADATA = {"name": "Demo", "label": "Demo", "language": "en", "version": "1.0"}


@pytest.mark.parametrize(
    ("slug", "language", "cause"),
    [
        ("demo", "en", "already"),
        ("../up", "en", "short name"),
        ("new", "Afaan Oromoo", "not a language tag"),
    ],
)
def test_a_mistake_in_creating_a_project_is_named(project, slug, language, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("create_project", slug, language=language)
    assert Project.objects.count() == 1


def test_projects_with_one_name_get_addresses_of_their_own(owner, client_of):
    pages = [client_of(owner).post("/", {"name": "हिन्दी", "language": "HI"}).url for _ in range(2)]
    assert pages == ["/p/wordnet/", "/p/wordnet-2/"]
    assert set(Project.objects.values_list("language", flat=True)) == {"hi"}


def test_editing_the_metadata_is_a_change_that_can_be_reverted(project, owner, client_of):
    client_of(owner).post("/p/demo/settings/", METADATA)
    assert not Change.objects.exists()
    client_of(owner).post(
        "/p/demo/settings/", METADATA | {"license": "CC0", "citation": "From a\x0cPDF"}
    )
    assert Lexicon.objects.values_list("license", "extra").get() == (
        "CC0",
        {"citation": "From a PDF"},
    )
    revert(Change.objects.get(), owner)
    assert Lexicon.objects.values_list("license", "extra").get() == ("", {})


def test_deleting_a_project_takes_its_name_and_leaves_nothing(project, synsets, owner, client_of):
    add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.7))
    project.cache_folder.mkdir(parents=True)
    assert client_of(owner).post("/p/demo/settings/delete/", {"name": "Dem"}).status_code == 422
    assert Project.objects.exists()
    client_of(owner).post("/p/demo/settings/delete/", {"name": "Demo"})
    assert client_of(owner).get("/p/demo/").status_code == 404
    assert free_slug("demo") == "demo"
    assert not project.folder.exists()
    finish_jobs()
    assert [model.objects.count() for model in (Project, Synset, Proposal)] == [0, 0, 0]


def test_the_sample_says_that_it_is_made_up_and_has_words_to_review(owner, client_of):
    client_of(owner).post("/sample/")
    job = finish_jobs()
    assert "made up" in job.project.name
    assert job.project.candidates.filter(confidence__isnull=False).count() > 50


def test_an_import_leaves_the_last_of_the_disk_for_decisions(db, tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "SPARE_BYTES", shutil.disk_usage(tmp_path).total * 1000)
    with pytest.raises(CommandError, match="disk is full"):
        call_command("import_wordnet", sample.write(tmp_path)[0], project="large")
    assert not Synset.objects.exists()
