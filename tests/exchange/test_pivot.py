import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from pipeline import formats
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.report import Report
from tests.building import finish_jobs
from tests.lmf_xml import fill, small_wordnet
from wordnet_app.exchange.exporting import current_records
from wordnet_app.models import Synset
from wordnet_app.wordnet.graphs import graph_of
from wordnet_app.wordnet.pivots import drop_pivot, set_pivot

THING, ANIMAL, CAT = (f"0000000{number}-n" for number in "123")


def pivot_records():
    synsets = {f"p-{THING}": "thing", f"p-{ANIMAL}": "animal", f"p-{CAT}": "cat"}
    return small_wordnet(
        synsets, f"p-{ANIMAL} hypernym p-{THING}; p-{ANIMAL} hyponym p-{CAT}", id="p"
    )


def own_records():
    return small_wordnet({f"o-{THING}": "ting", f"o-{CAT}": "katt"})


def hypernyms(project):
    project.refresh_from_db()
    return {
        id: node.hypernyms
        for id, node in graph_of(project.wordnet_id).synsets.items()
        if node.hypernyms
    }


@pytest.mark.parametrize("pivot_first", [False, True])
def test_a_flat_wordnet_borrows_past_the_synsets_it_lacks(project, pivot_first):
    steps = [
        lambda: fill(project, own_records()),
        lambda: set_pivot(project, pivot_records(), {}, Report()),
    ]
    for step in reversed(steps) if pivot_first else steps:
        step()
    assert hypernyms(project) == {f"o-{CAT}": [f"o-{THING}"]}
    assert Synset.objects.get(uid=f"o-{CAT}").counterpart.uid == f"p-{CAT}"


def test_borrowed_links_are_exported_only_on_request(project):
    fill(project, own_records())
    set_pivot(project, pivot_records(), {}, Report())
    assert current_records(project) == own_records()
    asked = Wordnet(current_records(project, borrowed=True))
    assert [kind for _, kind, _ in asked.synset_links] == ["hyponym", "hypernym"]
    assert asked.lexicons[0].version != "1.0"


def test_a_pivot_can_be_replaced_and_removed(project):
    fill(project, own_records())
    for _ in range(3):
        set_pivot(project, pivot_records(), {}, Report())
        assert len(hypernyms(project)) == 1
    # Its own, the pivot, and the one before.
    assert project.wordnets.count() == 3
    drop_pivot(project)
    assert hypernyms(project) == {}
    assert not Synset.objects.exclude(counterpart=None).exists()


def test_interlingual_ids_meet_offsets_through_an_uploaded_map(
    project, owner, client_of, tmp_path, capsys
):
    records = small_wordnet({"a": "ting", "b": "katt"})
    records[-2].ili, records[-1].ili = "i1", "i3"
    fill(project, records)
    formats.write(pivot_records(), tmp_path / "pivot.xml")
    call_command("set_pivot", str(tmp_path / "pivot.xml"), project="demo")
    assert "set the pivot with an ILI map" in capsys.readouterr().out
    ili_map = SimpleUploadedFile("map.tab", f"i1\t{THING}\ni3\t{CAT}\n".encode())
    drop_pivot(project)
    with (tmp_path / "pivot.xml").open("rb") as file:
        client_of(owner).post("/p/demo/import/pivot/", {"uploads": file, "ili_map": ili_map})
    finish_jobs()
    assert hypernyms(project) == {"b": ["a"]}
