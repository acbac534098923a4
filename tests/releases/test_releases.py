import gzip
import hashlib
from datetime import date
from zipfile import ZipFile

import pytest
import yaml
from django.core.management import CommandError, call_command
from django.test import Client

from pipeline import formats
from pipeline.releasing.citation import citation
from pipeline.wordnet.differences import differences
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Lexicon
from tests import pivot_making
from tests.building import finish_jobs
from tests.editing import imported, keys_by_id
from tests.lmf_xml import EVERYTHING, dtd_errors, fill, small_wordnet
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.exchange.archives import upgrading
from wordnet_app.exchange.exporting import current_records
from wordnet_app.history.reverting import revert
from wordnet_app.models import Project
from wordnet_app.releases.jobs import release_wordnet
from wordnet_app.wordnet.editing import actions

SECRET = "zqsecret"
WORDS = {"a": "animal", "b": "cat, puss", "c": "dog", "d": "hound"}
LINKS = "b hypernym a; c hypernym a; d hypernym a"


def release(version, *options):
    call_command("release_wordnet", version, *options, project="demo")
    return Project.objects.get(slug="demo").releases.get(version=version)


def contents(release):
    files = {name: path.read_bytes() for name, path in release.paths.items()}
    return {n: gzip.decompress(data) if n.endswith(".gz") else data for n, data in files.items()}


def changelog(release):
    return contents(release)["CHANGELOG.md"].decode()


def update(records, folder):
    formats.write(records, folder / "theirs.xml")
    call_command("update_wordnet", str(folder / "theirs.xml"), project="demo")


def with_new_ids():
    stream = small_wordnet(
        {f"new-{id}": words for id, words in WORDS.items()} | {"new-e": "eel"},
        "; ".join(f"new-{id} hypernym new-a" for id in "bcde"),
    )
    stream[0].version = "2030"
    for synset in Wordnet(stream).synsets:
        synset.definitions = [{"text": f"the {synset.id[-1]}"}]
    return stream


@pytest.fixture
def keys(project):
    return imported(project, WORDS, LINKS)


def test_a_release_is_valid_and_never_changes(project, keys, owner, viewer, client_of, tmp_path):
    page = client_of(owner).post("/p/demo/releases/", {"version": "2.0", "authors": "Ek, Åsa"})
    assert finish_jobs().get_absolute_url() == page.url
    made = project.releases.get()
    (tmp_path / "out.xml").write_bytes(contents(made)["demo-2.0.xml.gz"])
    assert dtd_errors(tmp_path / "out.xml") == []
    assert next(formats.read([tmp_path / "out.xml"])).version == "2.0"
    assert made.statistics[-1]["synsets"] == 4

    actions.delete(project, owner, keys["d"])
    later = release("2.1")
    assert "- **hound**, n: removed" in changelog(later)
    assert later.authors == ["Ek, Åsa"]
    for file in made.files:
        sent = client_of(viewer).get(f"/p/demo/releases/2.0/{file['name']}").getvalue()
        assert hashlib.sha256(sent).hexdigest() == file["sha256"]


@pytest.mark.parametrize("version", ["V1", "", "../1", "1 0", "1.", "1+2", "9" * 41])
def test_a_version_must_be_new_and_plain(keys, version):
    release("v1")
    with pytest.raises(CommandError, match="version"):
        release(version)


def test_errors_stop_a_release_and_leave_nothing(project):
    imported(project, WORDS, "b hypernym elsewhere")
    with pytest.raises(CommandError, match="E401"):
        release("1")
    assert not list(project.folder.glob("releases/*"))
    assert b"elsewhere" not in b"".join(contents(release("1", "--drop-outside")).values())


def test_a_job_that_died_after_saving_its_release_makes_no_second(project, keys):
    job = release("1").job
    release_wordnet.discard(job)
    assert release_wordnet.run(job, lambda *_: None)["message"] == "Released 1."
    assert len(contents(project.releases.get())) == 6


def test_the_first_changelog_does_not_publish_what_was_removed(project, keys, owner):
    actions.delete(project, owner, keys["d"])
    actions.add(project, owner, ["tabby"], "n", "a striped cat", keys["b"])
    text = changelog(release("2"))
    assert "- **tabby**, n: new, a kind of cat" in text
    assert "hound" not in text


def test_a_changelog_does_not_list_what_is_only_restated(project, tmp_path):
    stream = small_wordnet(WORDS)
    stream[-1].examples = [{"text": '"It bays."', "dc:source": "a book"}]
    fill(project, stream)
    assert "No entry has changed." in changelog(release("1"))
    stream = small_wordnet(WORDS)
    stream[-1].examples = [{"text": "It bays."}]
    update(stream, tmp_path)
    text = changelog(release("2"))
    assert "No entry has changed." in text
    assert "quotation marks, spaces or attributes: 1" in text


def test_taking_back_a_release_takes_only_what_was_edited_in_it(project, owner, tmp_path):
    stream = small_wordnet(WORDS, f"{LINKS}; b also elsewhere")
    stream[-1].examples = [{"text": "It bays.", "dc:source": "a book"}]
    fill(project, stream)
    keys = keys_by_id(project)
    actions.add(project, owner, ["tabby"], "n", "", keys["b"])
    theirs = Wordnet(formats.read([release("2", "--drop-outside").wordnet_file()]))
    [tabby] = keys_by_id(project).keys() - keys.keys()
    actions.delete(project, owner, keys_by_id(project)[tabby])
    before = current_records(project)
    update(theirs.records, tmp_path)
    assert current_records(project) == before

    theirs.synset_by_id["c"].definitions = [{"text": "it barks"}]
    update(theirs.records, tmp_path)
    found = differences(Wordnet(before), Wordnet(current_records(project)))
    assert [one.detail for one in found] == ["it barks", "the c"]


def test_no_name_rides_along_from_a_colleagues_copy(project, keys, client, tmp_path):
    release("1")
    copy = Wordnet(small_wordnet(WORDS | {"e": "eel"}, f"{LINKS}; e hypernym a"))
    names = dict.fromkeys(["dc:contributor", "dc:creator", "dc:source", "note", "status"], SECRET)
    for thing in [*copy.records, *copy.senses]:
        thing.extra = dict(names)
    for synset in copy.synsets:
        synset.definitions[0] |= names
        synset.examples = [{"text": "An example."} | names]
        synset.extra["ILIDefinition"] = {"text": "a definition of some length"} | names
        for relation in synset.relations:
            relation.extra = dict(names)
    update(copy.records, tmp_path)
    call_command("export_wordnet", project="demo", out=tmp_path / "ours.xml")
    assert (tmp_path / "ours.xml").read_text().count(SECRET) > 50

    assert SECRET.encode() not in b"".join(contents(release("2")).values())
    call_command("set_public", "on", project="demo")
    for page in ["", "synset/a", "synset/e", "word/eel", "?q=eel", "releases/2/"]:
        response = client.get(f"/public/demo/{page}")
        assert (response.status_code, SECRET in response.text) == (200, False)


def test_no_attribute_of_an_extension_or_an_unknown_one_rides_along(project):
    wordnet = Wordnet(formats.read([EVERYTHING]))
    for thing in [*wordnet.records, *wordnet.senses]:
        if not getattr(thing, "external", False):
            thing.extra |= {"dc:contributor": SECRET, "editor": SECRET}
    for meaning in wordnet.meanings:
        for example in meaning.examples:
            example["dc:source"] = SECRET
    fill(project, wordnet.records)
    for version in "12":
        assert SECRET.encode() not in b"".join(
            contents(release(version, "--drop-outside")).values()
        )


def test_a_changelog_and_addresses_outlive_an_update_of_every_id(project, keys, client, tmp_path):
    release("1")
    update(with_new_ids(), tmp_path)
    assert "new-b" in keys_by_id(project)
    text = changelog(release("2"))
    assert "Entries: 1 new." in text
    assert "new id: 4." in text
    call_command("set_public", "on", project="demo")
    assert client.get("/public/demo/synset/b").url == "/public/demo/synset/new-b"
    revert(project.changes.get(action="wordnet:update"), None)
    assert client.get("/public/demo/synset/new-b").url == "/public/demo/synset/b"
    assert client.get("/public/demo/synset/new-e").status_code == 404


def test_a_merged_synsets_address_leads_to_its_heir(project, keys, owner, client):
    call_command("set_public", "on", project="demo")
    actions.merge(project, owner, keys["d"], keys["c"])
    assert client.get("/public/demo/synset/d").url == "/public/demo/synset/c"
    actions.delete(project, owner, keys["c"])
    for page in ("synset/d", "synset/c", "word/dog", "word/%00", "releases/1/"):
        assert client.get(f"/public/demo/{page}").status_code == 404


def test_a_words_address_holds_any_spelling(project, client):
    imported(project, {"a": "and/or, Ångström, 50%?"})
    call_command("set_public", "on", project="demo")
    for word in ("and/or", "angstrom", "50%25%3F"):
        assert "the a" in client.get(f"/public/demo/word/{word}").text


def test_a_translated_synset_is_shown_and_told_with_its_concept(project, owner, client):
    pivot_making.set_up(project)
    pivot_making.accept(project, owner, "dyr", "animal")
    release("1")
    pivot_making.accept(project, owner, "hund", "dog")
    assert "  - concept: dog i4" in changelog(release("2", "--borrowed"))
    call_command("set_public", "on", project="demo")
    assert "any dog" in client.get("/public/demo/word/hund").text
    assert "hund" in client.get("/public/demo/synset/i4", follow=True).text


def test_an_archive_holds_the_releases_and_is_restored_private(
    project, keys, tmp_path, monkeypatch
):
    made, path = release("1"), tmp_path / "saved.zip"
    call_command("set_public", "on", project="demo")
    call_command("save_project", project="demo", out=path)
    call_command("restore_project", str(path), project="copy")
    copy = Project.objects.get(slug="copy")
    assert contents(copy.releases.get()) == contents(made)
    assert not copy.is_public

    with monkeypatch.context() as patch:  # as a later lexreview would
        patch.setattr(upgrading, "latest_migration", lambda: "a later one")
        call_command("restore_project", str(path), project="later")
    assert contents(Project.objects.get(slug="later").releases.get()) == contents(made)

    with ZipFile(path) as saved, ZipFile(tmp_path / "altered.zip", "w") as altered:
        for name in saved.namelist():
            altered.writestr(name, saved.read(name) + b"!" * name.endswith(".cff"))
    with pytest.raises(CommandError, match="not as it was released"):
        call_command("restore_project", str(tmp_path / "altered.zip"), project="bad")


def test_the_api_releases_publishes_and_withdraws(project, keys, owner, client):
    api = Client(headers={"Authorization": f"Bearer {issue_token(owner, 'test')}"})
    root, json = "/api/v1/projects/demo", "application/json"
    assert api.post(f"{root}/releases", {"version": "1"}, json).status_code == 202
    finish_jobs()
    [file, *_others] = api.get(f"{root}/releases").json()[0]["files"]
    content = api.get(f"{root}/releases/1/files/{file['name']}").getvalue()
    assert api.get(f"{root}/public").json()["public"] is False
    address = api.post(f"{root}/public", {"public": True}, json).json()["address"]
    assert client.get(f"{address}releases/1/{file['name']}").getvalue() == content

    assert api.post(f"{root}/releases/1/withdraw").status_code == 204
    assert client.get(f"{address}releases/1/{file['name']}").status_code == 404
    assert not list(project.folder.glob("releases/*"))
    assert api.post(f"{root}/releases", {"version": "1"}, json).status_code == 409


def test_the_command_copies_a_release_over_no_other_file(keys, tmp_path):
    made = release("1")
    for _twice in range(2):
        call_command("releases", "1", project="demo", out=tmp_path)
    assert (tmp_path / "SHA256SUMS").read_bytes() == contents(made)["SHA256SUMS"]
    (tmp_path / "CHANGELOG.md").write_text("mine")
    with pytest.raises(CommandError, match="another file"):
        call_command("releases", "1", project="demo", out=tmp_path)


def test_a_citation_is_yaml_whatever_it_says():
    title = 'Ord: "nett" \\ \n\x85\u2028 # 词'
    lexicon = Lexicon("t", title, "nb", "nobody", "CC BY 4.0", "1.10")
    authors = ["Ek, Åsa", "Ek,Åsa", "The Language Council"]
    cited = yaml.safe_load(citation(lexicon, authors, date(2027, 1, 2)))
    del cited["message"]
    assert cited == {
        "cff-version": "1.2.0",
        "type": "dataset",
        "title": title,
        "version": "1.10",
        "date-released": "2027-01-02",
        "license": "CC-BY-4.0",
        "authors": [{"family-names": "Ek", "given-names": "Åsa"}, {"name": "The Language Council"}],
    }
