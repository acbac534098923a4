"""WN-LMF in and straight out, through the database."""

import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from pipeline import formats
from pipeline.wordnet.graph import Graph
from tests.building import add_synsets
from tests.lmf_xml import EVERYTHING, canonical, dtd_errors
from tests.shared_data import shared
from wordnet_app.history.changes import changing
from wordnet_app.models import Project, Relation
from wordnet_app.wordnet.graphs import graph_of

pytestmark = pytest.mark.django_db

SOUND = ["W307-0", "gh328", "mini-lmf-1.0", "mini-lmf-1.3", "mini-lmf-1.4"]
SOUND += ["sense-key-variations", "sense-key-variations2", "sense-member-order"]
REAL = ["lmf-spec/example.xml", "wordnets/abui.xml"]


def through_the_database(tmp_path, *paths):
    call_command("import_wordnet", *map(str, paths), project="trip")
    call_command("export_wordnet", project="trip", out=tmp_path / "out.xml")
    return tmp_path / "out.xml"


def test_every_element_comes_back(tmp_path):
    assert canonical(through_the_database(tmp_path, EVERYTHING)) == canonical(EVERYTHING)


def test_a_relation_that_points_outside_the_file_is_imported_listed_and_exported(tmp_path, capsys):
    text = EVERYTHING.read_text("utf-8").replace(
        '"hypernym" target="all-boat"', '"hypernym" target="elsewhere"'
    )
    (source := tmp_path / "slice.xml").write_text(text, "utf-8")
    assert canonical(through_the_database(tmp_path, source)) == canonical(source)
    with pytest.raises(CommandError, match="Errors: 1"):
        call_command("check_wordnet", project="trip")
    assert "hypernym elsewhere" in capsys.readouterr().out


@pytest.mark.parametrize("name", [f"wordnets/wn-tests/{name}.xml" for name in SOUND] + REAL)
def test_a_real_file_comes_back_the_same_and_valid(tmp_path, name):
    out = through_the_database(tmp_path, source := shared(f"data/{name}"))
    assert canonical(out) == canonical(source)
    assert dtd_errors(out) == []


@pytest.mark.parametrize("name", ["E101-0", "E101-1", "E101-2", "E101-3", "W305-0", "W306-0"])
def test_a_repeated_id_is_refused_and_can_be_repaired(tmp_path, name):
    source = shared(f"data/wordnets/wn-tests/{name}.xml")
    with pytest.raises(
        CommandError, match=r"(?s)line \d+: the id .* is used a second time.*--repair"
    ):
        through_the_database(tmp_path, source)
    assert not Project.objects.exists()
    assert dtd_errors(through_the_database(tmp_path, source, "--repair")) == []


@pytest.mark.parametrize("together", [True, False])
def test_an_extension_joins_its_base_and_comes_back_apart(tmp_path, together):
    base, both = (
        shared(f"data/wordnets/wn-tests/mini-lmf-{version}.xml") for version in ("1.0", "1.1")
    )
    added = list(formats.read([both]))
    added = added[next(at for at, record in enumerate(added) if record.id == "test-en-ext") :]
    formats.write(added, tmp_path / "extension.xml")
    if not together:
        call_command("import_wordnet", str(base), project="trip")
    through_the_database(tmp_path, *[base] * together, tmp_path / "extension.xml")
    call_command("export_wordnet", project="trip", out=tmp_path / "apart.zip")
    with zipfile.ZipFile(tmp_path / "apart.zip") as archive:
        first, second = (Path(archive.extract(name, tmp_path)) for name in archive.namelist())
    assert canonical(first) == canonical(base)
    assert canonical(second) == canonical(tmp_path / "extension.xml")
    assert dtd_errors(first) + dtd_errors(second) + dtd_errors(tmp_path / "out.xml") == []
    assert "info" in graph_of(Project.objects.get().wordnet_id).synsets["test-en-0001-n"].lemmas


def test_the_stored_graph_has_similar_synsets_both_ways(project):
    hilly, rough = add_synsets(project, [("hilly", None, ""), ("rough", None, "")], "a").values()
    with changing(project, None, "relation:add") as editor:
        editor.create(Relation(source=hilly, kind="similar", target=rough))
    nodes = graph_of(project.wordnet_id).synsets
    assert (nodes[hilly.uid].similar, nodes[rough.uid].similar) == ((rough.uid,), (hilly.uid,))


def test_the_stored_graph_is_that_of_the_file(tmp_path):
    through_the_database(tmp_path, source := shared("cases/nb-reviews/wordnet.xml.gz"))
    stored, read = (
        graph_of(Project.objects.get().wordnet_id),
        Graph.from_records(formats.read([source])),
    )
    for node in (*stored.synsets.values(), *read.synsets.values()):
        node.hypernyms.sort()
    assert stored == read
