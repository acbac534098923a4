import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from pipeline.wordnet.report import Report
from tests.building import add_card, finish_jobs
from tests.lmf_xml import EVERYTHING, dtd_errors, small_wordnet
from wordnet_app.db import bulk
from wordnet_app.exchange.importing import import_records
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Job, Project, Relation, Synset, Wordnet
from wordnet_app.wordnet.editing import actions
from wordnet_app.wordnet.graphs import graph_of

pytestmark = pytest.mark.django_db
TEXT = EVERYTHING.read_text("utf-8")


def upload(client, name, text, **fields):
    client.post("/p/demo/import/", {"uploads": SimpleUploadedFile(name, text.encode()), **fields})
    return finish_jobs()


def lemmas(project):
    project.refresh_from_db()
    return {lemma for lemma, _ in graph_of(project.wordnet_id).senses}


def test_an_upload_fills_an_empty_project(project, owner, client_of):
    job = upload(client_of(owner), "anything.txt", TEXT)
    assert job.result["message"] == "Imported All & sundry: 5 words, 5 senses and 5 synsets."
    assert lemmas(project) == {"boat", "bark", "canoe"}
    assert project.wordnets.filter(published=False).count() == 0


def test_an_import_never_replaces_words(project, synsets, owner, client_of):
    before = lemmas(project)
    assert "already holds words" in upload(client_of(owner), "all.xml", TEXT).error
    assert lemmas(project) == before


@pytest.mark.django_db(transaction=True)
def test_a_fault_at_the_end_leaves_no_row_behind(project, owner, client_of, monkeypatch):
    monkeypatch.setattr(bulk, "ROWS_A_COMMIT", 2)
    job = upload(client_of(owner), "all.xml", TEXT.replace('synset="more-heap"', 'synset="gone"'))
    assert "line 81: the sense more-raft-2 needs the absent synset gone" in job.error
    assert (Entry.objects.count(), Synset.objects.count(), Wordnet.objects.count()) == (0, 0, 1)
    assert upload(client_of(owner), "all.xml", TEXT).state == Job.State.DONE
    assert lemmas(project) == {"boat", "bark", "canoe"}


def test_an_extension_without_its_base_says_what_to_import_first(project, owner, client_of):
    alone = TEXT[: TEXT.index("<Lexicon ")] + TEXT[TEXT.index("<LexiconExtension") :]
    assert (
        "more builds on other. Import that wordnet first"
        in upload(client_of(owner), "more.xml", alone).error
    )


def test_a_link_stated_only_downwards_is_found_upwards(project, owner, client_of):
    downwards = TEXT.replace(
        'relType="hypernym" target="all-boat"', 'relType="hyponym" target="all-dish"'
    )
    upload(client_of(owner), "all.xml", downwards)
    assert Relation.objects.get(source__uid="all-dish", kind="hypernym").target.uid == "all-canoe"


def test_a_failed_import_leaves_no_project(tmp_path):
    (path := tmp_path / "words.csv").write_text("id,words,pos\n1,dyr,nown\n")
    with pytest.raises(CommandError, match="nown"):
        call_command("import_wordnet", str(path), project="new")
    assert not Project.objects.exists()


def test_a_file_without_a_language_takes_the_one_given_or_says_how_to_set_it(tmp_path, capsys):
    (path := tmp_path / "words.csv").write_text("id,words,hypernym\n1,dyr,\n2,katt; pus,1\n")
    call_command("import_wordnet", str(path), project="unknown")
    assert "does not say what language" in capsys.readouterr().out
    call_command("import_wordnet", str(path), project="new", language="NB")
    assert Project.objects.get(slug="new").language == "nb"
    call_command("export_wordnet", project="new", out=tmp_path / "out.xml")
    assert dtd_errors(tmp_path / "out.xml") == []


def test_a_spreadsheet_waits_for_its_columns_to_be_mapped(project, owner, client_of):
    client = client_of(owner)
    job = upload(client, "ord.csv", "nr;ord;over\n1;dyr;\n2;katt;1\n")
    url = job.result["next"][1]
    assert lemmas(project) == set()
    assert "katt" in client.get(url).text
    assert "which column holds the words" in client.post(url, {"column-0": "id"}).text
    client.post(url, {"column-0": "id", "column-1": "lemmas", "column-2": "hypernym"})
    assert finish_jobs().state == Job.State.DONE
    assert lemmas(project) == {"dyr", "katt"}
    assert Relation.objects.get(kind="hypernym").target.senses.get().entry.lemma == "dyr"


def test_a_repeated_synset_is_refused_even_where_rows_have_been_written(
    project, owner, client_of, monkeypatch
):
    monkeypatch.setattr(bulk, "ROWS_A_COMMIT", 1)
    job = upload(
        client_of(owner), "all.xml", TEXT.replace('<Synset id="all-canoe"', '<Synset id="all-boat"')
    )
    assert "the id all-boat is used a second time" in job.error


def test_a_cycle_is_imported_with_a_warning(project):
    records = small_wordnet({"a": "hen", "b": "egg"}, "a hypernym b; a hyponym b")
    import_records(project, records, report := Report())
    assert report.lines() == [
        "Cycles of hypernyms, kept and listed on the Health page: 1 (hen → egg)"
    ]


def test_a_wrong_import_is_replaced_unless_work_would_go(project, owner, synsets, tmp_path):
    kayak = add_card(project, "kayak", ("hypernym", synsets["boat"], 0.7))
    (path := tmp_path / "right.csv").write_text("lemma,hypernym\nkatt,dyr\n")
    with pytest.raises(CommandError, match="--replace"):
        call_command("import_wordnet", str(path), project="demo")
    change = actions.delete(project, owner, synsets["dog"].pk)
    with pytest.raises(CommandError, match="lose 1 change"):
        call_command("import_wordnet", str(path), project="demo", replace=True)
    revert(change, owner)
    call_command("import_wordnet", str(path), project="demo", replace=True, language="nb")
    kayak.refresh_from_db()
    assert (lemmas(project), project.language) == ({"katt", "dyr"}, "nb")
    assert (kayak.position, kayak.proposals.count(), Entry.objects.count()) == (None, 0, 2)


def test_the_preview_asks_about_the_first_row_and_the_sheets(project, owner, client_of):
    book = Workbook()
    for title, lemma in (("Words", "katt"), ("Rejected", "kat")):
        sheet = book.create_sheet(title)
        sheet.append(["dyr"])
        sheet.append([lemma])
    book.save(file := io.BytesIO())
    client = client_of(owner)
    client.post("/p/demo/import/", {"uploads": SimpleUploadedFile("a.xlsx", file.getvalue())})
    url = finish_jobs().result["next"][1]
    assert "Rejected" in client.get(url).text
    client.post(url, {"column-0": "lemmas", "headerless": "on", "sheets": "Words"})
    assert finish_jobs().state == Job.State.DONE
    assert lemmas(project) == {"dyr", "katt"}
