from contextlib import nullcontext

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline import formats
from pipeline.errors import InputError
from pipeline.wordnet.checks import run_checks
from pipeline.wordnet.cleanup import STEPS
from pipeline.wordnet.report import Report
from tests.building import add_synsets, finish_jobs
from tests.lmf_xml import EVERYTHING, dtd_errors, fill, small_wordnet
from wordnet_app.exchange.exporting import current_records, export_whole
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Synset
from wordnet_app.projects.projects import create_project, free_slug
from wordnet_app.wordnet import editing, health
from wordnet_app.wordnet.cleaning import clean_up
from wordnet_app.wordnet.graphs import graph_of
from wordnet_app.wordnet.pivots import set_pivot

SYNSETS = {"a": "thing", "b": "living thing", "c": "cat, house cat", "d": "Tom"}
LINKS = "a hyponym b; c hypernym b; d instance_hypernym c"


def apply(project, step):
    return clean_up(project, None, step, STEPS[step](health.examined(project)[0]).digest())


def test_the_command_fails_on_errors_but_not_on_warnings(project, capsys):
    fill(project, small_wordnet(SYNSETS, f"{LINKS}; a also gone"))
    with pytest.raises(CommandError, match="Errors: 1"):
        call_command("check_wordnet", project="demo")
    assert "a  {thing}  also gone" in capsys.readouterr().out
    apply(project, "structure")
    call_command("check_wordnet", project="demo")
    assert "W404 Relation without its inverse: 3" in capsys.readouterr().out


def test_each_finding_links_to_where_it_is_mended(project, viewer, client_of):
    fill(project, formats.read([EVERYTHING]))
    client = client_of(viewer)
    entry, synset = Entry.objects.get(uid="all-bark-n-2"), Synset.objects.get(uid="all-sailing")
    assert f'/{entry.pk}/"' in client.get("/p/demo/health/findings/W201/").text
    assert f'/{synset.pk}/"' in client.get("/p/demo/health/findings/W301/").text


def test_a_large_wordnet_is_checked_by_a_job_and_says_when_that_is_out_of_date(
    project, viewer, client_of, monkeypatch
):
    monkeypatch.setattr(health, "CHECKED_AT_ONCE", 0)
    fill(project, small_wordnet(SYNSETS, LINKS))
    client = client_of(viewer)
    assert "not been checked yet" in client.get("/p/demo/health/").text
    client.post("/p/demo/health/check/")
    finish_jobs()
    assert "without its inverse" in client.get("/p/demo/health/").text
    add_synsets(project, [("dog", None, "")])
    assert "has changed since" in client.get("/p/demo/health/").text


def test_a_step_does_only_what_was_previewed(project, owner, client_of):
    fill(project, small_wordnet(SYNSETS, LINKS))
    client, url = client_of(owner), "/p/demo/health/clean-up/multiwords/"
    digest = client.get(url).context["digest"]
    add_synsets(project, [("hot dog", None, "")])
    client.post(url, {"previewed": digest})
    assert "changed since the preview" in finish_jobs().error
    client.post(url, {"previewed": client.get(url).context["digest"]})
    finish_jobs()
    graph = graph_of(project.wordnet_id)
    assert set(graph.synsets) == {"a", "c", "d"}
    assert (graph.synsets["c"].lemmas, graph.synsets["c"].hypernyms) == (["cat"], ["a"])


@pytest.mark.parametrize(("parent", "left"), [("a", {"a", "c", "d"}), ("b", {"a", "b", "c", "d"})])
def test_a_step_is_carried_out_beside_a_colleague_unless_they_build_on_it(
    project, owner, parent, left
):
    fill(project, small_wordnet(SYNSETS, LINKS))
    digest = STEPS["multiwords"](health.examined(project)[0]).digest()

    def add_a_word(stage):
        if stage == "Cleaning up":
            with changing(project, owner, "synset:create") as editor:
                editing.new_synset(editor, ["eel"], "n", parent=Synset.objects.get(uid=parent))

    with nullcontext() if parent == "a" else pytest.raises(InputError, match="since the preview"):
        clean_up(project, owner, "multiwords", digest, add_a_word)
    eel = Synset.objects.get(senses__entry__lemma="eel")
    assert set(graph_of(project.wordnet_id).synsets) == {*left, eel.uid}


def test_an_export_is_valid_after_senses_are_cleaned_away(project, tmp_path):
    records = list(formats.read([EVERYTHING]))[:11]
    records[1].lemma = records[2].lemma = "small boat"
    fill(project, records)
    apply(project, "multiwords")
    export_whole(project, tmp_path / "out.xml")
    assert dtd_errors(tmp_path / "out.xml") == []


def test_a_link_past_a_removed_synset_stays_borrowed(project):
    def wordnet(prefix, links=""):
        words = {
            f"{prefix}-0000000{number}-n": lemma
            for number, lemma in enumerate(["thing", "a pet", "cat"])
        }
        return small_wordnet(words, links)

    fill(project, wordnet("o"))
    set_pivot(
        project,
        wordnet("p", "p-00000000-n hyponym p-00000001-n; p-00000001-n hyponym p-00000002-n"),
        {},
        Report(),
    )
    apply(project, "multiwords")
    assert graph_of(project.wordnet_id).synsets["o-00000002-n"].hypernyms == ["o-00000000-n"]
    assert not any(getattr(record, "relations", None) for record in current_records(project))


KINDS = st.sampled_from(["hypernym", "hyponym", "instance_hypernym", "similar"])
MENDED = {"structure": {"E401", "W403", "W502", "W503"}, "inverses": {"W404"}, "implied": {"W504"}}


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from("abcd"), KINDS, st.sampled_from("abcdx")), min_size=4, max_size=12
    )
)
def test_every_step_mends_its_faults_and_undoing_all_gives_the_original(db, links):
    project = create_project(free_slug("tangle"), "en")
    fill(project, small_wordnet(SYNSETS, ";".join(map(" ".join, links))))
    original, changes = current_records(project), []
    for name, step in STEPS.items():
        if step(health.examined(project)[0]):
            changes.append(apply(project, name))
        assert MENDED.get(name, set()).isdisjoint(run_checks(health.examined(project)[0]))
    for change in reversed(changes):
        revert(change, None)
    assert current_records(project) == original
