"""A link to a concept is the user's data, and borrowed hypernyms follow from the links."""

from contextlib import suppress

import pytest
import wn.lmf
from django.core.management import call_command
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline import formats
from pipeline.errors import InputError
from pipeline.wordnet import records
from pipeline.wordnet.borrowing import offset_of
from pipeline.wordnet.report import Report
from tests.building import add_card, finish_jobs
from tests.lmf_xml import fill, small_wordnet
from tests.pivot_making import (
    CONCEPTS,
    PARENTS,
    accept,
    concept,
    hierarchy,
    own,
    pivot_records,
    set_up,
)
from tests.walking import rolled_back
from wordnet_app.exchange.exporting import export_whole
from wordnet_app.exchange.links import obstacles
from wordnet_app.history.changes import changing
from wordnet_app.history.reading import differences
from wordnet_app.history.reverting import revert
from wordnet_app.history.reverting.conflicts import Blocked
from wordnet_app.models import Proposal, Relation, Synset
from wordnet_app.wordnet import editing, linking
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing.revisions import SynsetRevision, revise_synset, state_of_synset
from wordnet_app.wordnet.pivots import drop_pivot, set_pivot


@pytest.fixture
def linked(project, owner):
    """Accepted as concepts: ting > dyr > hund."""
    set_up(project)
    words = {"hund": "dog", "ting": "thing", "dyr": "animal"}
    return {word: accept(project, owner, word, name) for word, name in words.items()}


def test_a_hypernym_from_the_pivot_is_borrowed_until_it_is_confirmed(project, owner, linked):
    assert hierarchy(project) == {"hund~dyr", "dyr~ting"}
    change = linking.confirm_hypernyms(project, owner, own(project, "hund").pk)
    assert hierarchy(project) == {"hund>dyr", "dyr~ting"}
    [line], _more = differences(change)
    assert line[:4] == ("hund", "", "dyr (borrowed)", "dyr")
    assert Relation.objects.of(project.wordnet_id).filter(kind="hyponym").count() == 1
    accept(project, owner, "pattedyr", "mammal")
    assert hierarchy(project) == {"hund>dyr", "pattedyr~dyr", "dyr~ting"}
    revert(change, owner)
    assert "hund~dyr" in hierarchy(project)


@pytest.mark.parametrize(("ili", "name"), [("i5", "cat"), ("i4", "dog"), ("i99", ""), ("", "")])
def test_an_ili_typed_into_the_form_moves_the_link(project, owner, linked, ili, name):
    synset = own(project, "hund")
    revision = SynsetRevision(state_of_synset(synset), {}, ["et dyr"], [], ili=ili)
    change = revise_synset(project, owner, synset.pk, revision)
    synset.refresh_from_db()
    assert (synset.ili, synset.concept.get("words", "")) == (ili, name)
    assert synset.counterpart == (concept(project, name) if name else None)
    assert ("hund~dyr" in hierarchy(project)) == bool(name)
    revert(change, owner)
    assert own(project, "hund").counterpart == concept(project, "dog")


@pytest.mark.parametrize("order", [("dyr", "ting"), ("ting", "hund"), ("hund", "dyr")])
def test_borrowed_hypernyms_hold_up_no_undo(project, owner, linked, order):
    first, second = order
    revert(linked[first], owner)
    rest = [word for word in ("hund", "dyr", "ting") if word != first]
    assert hierarchy(project) == {"~".join(rest)}
    revert(linked[second], owner)
    assert hierarchy(project) == set()


@pytest.mark.parametrize("names", ["ili", "offset", "id"])
def test_a_new_pivot_keeps_links_by_any_name(project, owner, names):
    with_names = {"ilis": names == "ili", "offsets": names == "offset"}
    set_up(project, **with_names)
    accept(project, owner, "dyr", "animal")
    change = accept(project, owner, "hund", "dog")
    drop_pivot(project)
    assert hierarchy(project) == set()
    set_up(project, id="p" if names == "id" else "q", **with_names)
    assert read_synset(own(project, "hund").pk).concept.name == "dog"
    assert hierarchy(project) == {"hund~dyr"}
    revert(change, owner)
    assert hierarchy(project) == set()


def test_a_removed_hypernym_does_not_come_back(project, owner, linked):
    with changing(project, owner, "relation:remove") as editor:
        editing.unlink(editor, own(project, "hund"), "hypernym", own(project, "dyr"))
    set_up(project, id="q")
    assert hierarchy(project) == {"dyr~ting"}
    accept(project, owner, "pattedyr", "mammal")
    assert hierarchy(project) == {"pattedyr~dyr", "dyr~ting"}


def test_a_replacement_is_previewed_and_can_be_undone(project, owner, linked, client_of, tmp_path):
    card = add_card(project, "katt", ("synonym", concept(project, "cat"), 0.9))
    card.proposals.update(target=f"pivot:{concept(project, 'cat').uid}")
    first, client = project.pivot_id, client_of(owner)
    formats.write(pivot_records(id="q", without="animal"), tmp_path / "q.xml")
    with (tmp_path / "q.xml").open("rb") as file:
        client.post(reverse("pivot", args=["demo"]), {"uploads": file})
    finish_jobs()
    page = client.get(reverse("pivot", args=["demo"]))
    assert f"dyr {CONCEPTS['animal']}" in page.text
    assert "hund → ting" in page.text
    assert hierarchy(project) == {"hund~dyr", "dyr~ting"}

    client.post(reverse("replace_pivot", args=["demo", page.context["offered"].pk]))
    finish_jobs()
    assert hierarchy(project) == {"hund~ting"}
    assert Proposal.objects.get().target == f"pivot:q-{CONCEPTS['cat']}"
    revert(project.changes.latest("pk"), owner)
    assert hierarchy(project) == {"hund~dyr", "dyr~ting"}
    assert project.pivot_id == first
    assert Proposal.objects.get().synset == concept(project, "cat")


def test_an_unlinking_is_undone_into_the_present_pivot(project, owner, linked):
    change = linking.unlink(project, owner, own(project, "dyr").pk)
    assert hierarchy(project) == {"hund~ting"}
    assert ("dyr", "concept", "animal i2", "") in [line[:4] for line in differences(change)[0]]
    set_up(project, id="q")
    revert(change, owner)
    assert own(project, "dyr").counterpart == concept(project, "animal")
    assert hierarchy(project) == {"hund~dyr", "dyr~ting"}


def test_a_link_that_comes_back_meets_newer_synsets_but_no_removed_hypernym(project, owner, linked):
    with changing(project, owner, "synset:edit") as editor:
        editing.unlink(editor, own(project, "dyr"), "hypernym", own(project, "ting"))
    change = linking.unlink(project, owner, own(project, "dyr").pk)
    accept(project, owner, "katt", "cat")
    revert(change, owner)
    assert hierarchy(project) == {"hund~dyr", "katt~dyr"}


def test_relinking_and_unlinking_overrule_an_imported_id(project, owner, tmp_path):
    words = {"animal": "dyr", "dog": "katt", "thing": "sak"}
    fill(project, small_wordnet({f"o-{CONCEPTS[name]}": word for name, word in words.items()}))
    set_up(project)
    with pytest.raises(InputError, match="“dyr” is linked to “animal” already"):
        linking.link(project, owner, own(project, "katt").pk, concept(project, "animal").pk)
    linking.link(project, owner, own(project, "katt").pk, concept(project, "cat").pk)
    linking.unlink(project, owner, own(project, "sak").pk)
    set_up(project, id="q")
    assert hierarchy(project) == {"katt~dyr"}
    export_whole(project, tmp_path / "out.tab")
    rows = [line.split("\t") for line in (tmp_path / "out.tab").read_text().splitlines()[1:]]
    offsets = {row[-1]: row[0] for row in rows}
    assert (offsets["dyr"], offsets["katt"]) == (CONCEPTS["animal"], CONCEPTS["cat"])
    assert offsets["sak"] != CONCEPTS["thing"]


@pytest.mark.parametrize("format", ["lmf", "lmf-1.0", "json", "ontolex", "w3c", "csv", "tab"])
def test_every_format_names_the_concept(project, owner, tmp_path, format):
    fill(project, small_wordnet({f"o-{CONCEPTS['animal']}": "dyr"}))
    set_up(project)
    accept(project, owner, "hund", "dog")
    path = tmp_path / f"out{formats.writable()[format].suffixes[0] if format != 'lmf-1.0' else ''}"
    export_whole(project, path, format)
    synsets = [one for one in formats.read([path], "en") if isinstance(one, records.Synset)]
    assert {offset_of(one) for one in synsets} == {CONCEPTS["animal"], CONCEPTS["dog"]}
    assert format == "tab" or {one.ili for one in synsets} == {"i2", "i4"}


def test_a_synset_of_the_languages_own_is_proposed_to_cili(project, owner, linked, tmp_path):
    with changing(project, owner, "synset:add") as editor:
        key = editing.new_synset(editor, ["buhund"], "n", "", own(project, "hund")).pk
    assert [one.synsets for one in obstacles(project) if one.code == "unlinked"] == [[key]]
    with pytest.raises(InputError, match="20 characters"):
        linking.propose(project, owner, key, "a dog")
    linking.propose(project, owner, key, "a Norwegian herding dog")
    assert {one.code for one in obstacles(project)} == {"licence", "email"}
    export_whole(project, tmp_path / "out.xml")
    synsets = wn.lmf.load(tmp_path / "out.xml", progress_handler=None)["lexicons"][0]["synsets"]
    [proposed] = [one for one in synsets if one["ili"] == "in"]
    assert proposed["ili_definition"]["text"] == "a Norwegian herding dog"


def test_a_missing_concept_and_a_lack_of_ilis_are_named(project, tmp_path, capsys):
    fill(project, small_wordnet({f"o-{CONCEPTS['dog']}": "cane", "o-99999999-n": "nulla"}))
    formats.write(pivot_records(ilis=False), tmp_path / "p.xml")
    call_command("set_pivot", str(tmp_path / "p.xml"), project="demo")
    said = capsys.readouterr().out
    assert "nulla 99999999-n" in said
    assert "no interlingual ids" in said


def test_an_id_alone_does_not_link_to_a_stranger(project, owner):
    set_up(project, ilis=False, offsets=False)
    accept(project, owner, "hund", "dog")
    set_pivot(project, small_wordnet({"p-dog": "sausage"}, id="p"), {}, Report())
    assert own(project, "hund").counterpart is None


@pytest.mark.parametrize("typed", ["hund", "Dog", "i4", CONCEPTS["dog"], CONCEPTS["dog"][:8]])
def test_search_works_in_both_languages_and_by_the_concepts_names(project, linked, typed):
    assert search_synsets(project.wordnet_id, typed) == [own(project, "hund").pk]


def test_the_concept_stands_beside_its_synset(project, owner, linked, client_of):
    client, tree = client_of(owner), reverse("wordnet", args=["demo"])
    page = reverse("synset", args=["demo", own(project, "hund").pk])
    assert "any dog" in client.get(page).text
    assert "any dog" in client.get(tree, {"q": "hund"}).text
    assert "any animal" in client.get(tree).text
    assert "dyr" in client.get(tree + "?pivot").text
    assert "any cat" in client.get(tree, {"q": "cat"}).text


ACTS = st.tuples(
    st.sampled_from(["accept", "accept", "undo", "unlink", "delete", "replace"]),
    st.sampled_from(list(CONCEPTS)),
)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(acts=st.lists(ACTS, min_size=6, max_size=12))
def test_borrowed_hypernyms_are_always_what_the_links_give(project, owner, acts):
    with rolled_back():
        project.refresh_from_db()
        set_up(project)
        for number, (act, name) in enumerate(acts):
            holder = Synset.objects.filter(counterpart=concept(project, name)).first()
            if act == "accept":
                accept(project, owner, f"word{number}", name)
            elif act == "replace":
                set_up(project, id=f"p{number}")
            elif act == "undo":
                edits = list(project.changes.standing().exclude(action="pivot:set"))
                with suppress(Blocked, IndexError):
                    revert(edits[list(CONCEPTS).index(name) % max(len(edits), 1)], owner)
            elif holder and act == "unlink":
                linking.unlink(project, owner, holder.pk)
            elif holder:
                with changing(project, owner, "synset:delete") as editor:
                    editing.delete_synset(editor, holder)
            assert hierarchy(project) == expected_hierarchy(project)


def expected_hierarchy(project):
    linked = Synset.objects.of(project.wordnet_id).exclude(counterpart=None)
    words = {read_synset(one.counterpart_id).name: read_synset(one.pk).name for one in linked}
    assert len(words) == len(linked)
    expected = set()
    for name, word in words.items():
        above = PARENTS[name]
        while above and above not in words:
            above = PARENTS[above]
        if above:
            expected.add(f"{word}~{words[above]}")
    return expected
