"""The pipeline's messages are translated by the same catalogue as the rest."""

import ast
import shutil
import subprocess
import symtable

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation

from pipeline import formats
from pipeline.files.tables import read_table
from pipeline.wordnet.graph import Graph
from tests.building import finish_jobs
from tests.lmf_xml import fill, small_wordnet
from tests.processes import ROOT
from wordnet_app import jobs
from wordnet_app.exchange.exporting import start_export
from wordnet_app.models import Synset
from wordnet_app.wordnet.editing import actions

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="GNU gettext is absent")

NORWEGIAN = {
    "Noun without a hypernym": "Substantiv uten hyperonym",
    "%(file)s holds no text.": "%(file)s har ingen tekst.",
    "Rows without a part of speech, taken as nouns": "Rader uten ordklasse, lest som substantiv",
    "%(file)s, line %(line)s": "linje %(line)s i %(file)s",
}
OF_OTHER_MODULES = {
    "%(file)s, sheet %(title)s": "arket %(title)s i %(file)s",
    "a kind of": "en slags",
    "new": "ny",
    "Column %s": "Kolonne %s",
    "The first release. It lists what was added to the imported wordnet.": "Første utgave.",
    "Entries: %(counts)s.": "Oppføringer: %(counts)s.",
}
COLUMNS = {"lemma": "lemmas", "pos": "pos"}
MARKERS = {"_": 1, "gettext_noop": 1, "ngettext": 2}  # with their numbers of messages


@pytest.fixture
def norwegian(settings, tmp_path, owner, client_of):
    """The owner's browser, which asks for a language that has a small catalogue."""
    entries = {"": "Content-Type: text/plain; charset=UTF-8\\n"} | NORWEGIAN | OF_OTHER_MODULES
    source = tmp_path / "nb" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)
    text = "".join(f'msgid "{english}"\nmsgstr "{own}"\n\n' for english, own in entries.items())
    source.write_text(text, encoding="utf-8")
    subprocess.run(["msgfmt", source, "-o", source.with_suffix(".mo")], check=True)
    settings.LANGUAGES = [*settings.LANGUAGES, ("nb", "Norsk")]
    settings.LOCALE_PATHS = [tmp_path]
    client = client_of(owner)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "nb"
    yield client
    translation.deactivate()


@needs_gettext
def test_a_page_is_in_each_readers_language(synsets, norwegian, viewer, client_of):
    address = reverse("health", args=["demo"])
    assert "Substantiv uten hyperonym" in norwegian.get(address).text
    assert "Noun without a hypernym" in client_of(viewer).get(address).text


@needs_gettext
def test_a_column_without_a_heading_is_named_in_the_readers_language(project, norwegian):
    table = SimpleUploadedFile("ord.csv", b"hund,n\nkatt,n\n")
    norwegian.post(reverse("import", args=["demo"]), {"uploads": [table]})
    assert "Kolonne 2" in norwegian.get(finish_jobs().result["next"][1]).text


@needs_gettext
def test_a_job_fails_in_the_language_of_the_one_who_started_it(project, norwegian):
    empty = SimpleUploadedFile("tom.txt", b" ")
    norwegian.post(reverse("corpora", args=["demo"]), {"uploads": [empty]})
    translation.deactivate()  # as in a worker
    assert finish_jobs().error == "tom.txt har ingen tekst."


@needs_gettext
def test_a_jobs_report_is_translated(project, owner, norwegian):
    table = SimpleUploadedFile("ord.tsv", b"lemma\tpos\nkano\t\nro\tv\n")
    with translation.override("nb"):
        jobs.start(project, owner, "import_wordnet", "ord.tsv", [table], columns=COLUMNS)
    job = finish_jobs()
    note = "Rader uten ordklasse, lest som substantiv: 1 (linje 2 i ord.tsv)"
    assert note in job.result["notes"]
    assert note in norwegian.get(job.get_absolute_url()).text


@needs_gettext
def test_a_sheet_is_chosen_by_its_title_in_any_language(norwegian, tmp_path):
    book = openpyxl.Workbook()
    for title, word in ("Kladd", "ro"), ("Ferdig", "kano"):
        sheet = book.create_sheet(title)
        sheet.append(["lemma", "pos"])
        sheet.append([word, "n"])
    book.save(tmp_path / "ord.xlsx")
    with translation.override("nb"):
        [row] = read_table(tmp_path / "ord.xlsx", ["lemma"], sheet="Ferdig")
        graph = Graph.from_records(formats.read([tmp_path / "ord.xlsx"], sheets=["Ferdig"]))
    assert (row["lemma"], row.place) == ("kano", "linje 2 i arket Ferdig i ord.xlsx")
    assert list(graph.senses) == [("kano", "n")]


@needs_gettext
def test_changes_are_told_in_the_readers_language_and_written_in_english(project, owner, norwegian):
    fill(project, small_wordnet({"t-boat": "boat"}))
    actions.add(project, owner, ["kayak"], "n", parent=Synset.objects.get(uid="t-boat").pk)
    with translation.override("nb"):
        start_export(project, owner, only="entries")
    export = finish_jobs()
    assert export.result["notes"] == ["Oppføringer: 1 ny.", "kayak, n: ny, en slags boat"]
    written = (export.folder / export.result["download"]).read_text(encoding="utf-8")
    assert "new, a kind of boat" in written

    norwegian.post(reverse("releases", args=["demo"]), {"version": "2"})
    finish_jobs()
    page = norwegian.get(reverse("release", args=["demo", "2"])).text
    assert "Første utgave. Oppføringer: 1 ny." in page
    assert "ny, en slags boat" in page
    changelog = project.releases.get().paths["CHANGELOG.md"].read_text(encoding="utf-8")
    assert "Entries: 1 new." in changelog


@needs_gettext
def test_makemessages_finds_the_pipelines_messages(tmp_path, monkeypatch):
    for module in "wordnet/checks.py", "text/building.py", "files/places.py":
        shutil.copy(ROOT / "pipeline" / module, tmp_path)
    shutil.copy(ROOT / "pipeline/formats/table/reader.py", tmp_path)
    (tmp_path / "locale").mkdir()
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", locale=["nb"], no_wrap=True, verbosity=0)
    catalogue = (tmp_path / "locale/nb/LC_MESSAGES/django.po").read_text(encoding="utf-8")
    assert [english for english in NORWEGIAN if f'msgid "{english}"' not in catalogue] == []


def sources():
    for path in (ROOT / "pipeline").rglob("*.py"):
        yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def faults_of(call):
    name = getattr(call.func, "id", "")
    for message in call.args[: MARKERS.get(name, 0)]:
        if isinstance(message, ast.JoinedStr):
            yield "an f-string cannot be looked up"
        elif isinstance(message, ast.Constant) and (call.keywords or name == "ngettext"):
            given = {keyword.arg: "" for keyword in call.keywords}
            try:
                message.value % (given | {"count": ""} if name == "ngettext" else given)
            except (KeyError, TypeError, ValueError):
                yield "its values do not fit its placeholders"


def test_every_message_can_be_looked_up_and_filled_in():
    """Most are errors, which few tests reach."""
    faults = [
        (name, node.lineno, fault)
        for name, source in sources()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        for fault in faults_of(node)
    ]
    assert faults == []


def scopes(table):
    for child in table.get_children():
        yield child
        yield from scopes(child)


def test_no_function_calls_an_underscore_that_it_also_throws_values_into():
    clashes = [
        (name, scope.get_name())
        for name, source in sources()
        for scope in scopes(symtable.symtable(source, name, "exec"))
        for symbol in scope.get_symbols()
        if symbol.get_name() == "_" and symbol.is_referenced() and not symbol.is_global()
    ]
    assert clashes == []
