import csv
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from pipeline import formats, sample
from tests.building import add_synsets, finish_jobs
from tests.lmf_xml import fill
from wordnet_app.history.reverting import revert
from wordnet_app.models import Project, Proposal
from wordnet_app.models.proposal import UNPLACED_SYNSET, WORD
from wordnet_app.proposals import runs
from wordnet_app.review.deciding import ACCEPT, JUNK, REJECT, Choice, decide
from wordnet_app.review.queue import queues_of
from wordnet_app.sources.corpora import add_corpus


@pytest.fixture
def propose(project, tmp_path):
    """Runs the command on the sample, and gives the rows of its file."""
    wordnet, text = sample.write(tmp_path)
    fill(project, formats.read([wordnet]))
    add_corpus(project, [text])

    def run(*lemmas, **options):
        (words := tmp_path / "words.tsv").write_text(
            "lemma\tpos\n" + "".join(f"{lemma}\tn\n" for lemma in lemmas)
        )
        call_command(
            "propose", project="demo", words=words, out=(out := tmp_path / "out.tsv"), **options
        )
        project.refresh_from_db()
        with out.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return run


def offered(lemma):
    return list(Proposal.objects.undecided().filter(candidate__lemma=lemma).order_by("position"))


@pytest.mark.parametrize("method", ["paper", "ranker"])
def test_the_file_ranks_the_right_hypernym_first(project, propose, method):
    rows = propose("kayak", "puffin", "canoe", method=method)
    assert list(rows[0])[:6] == ["lemma", "pos", "relation", "rank", "synset", "confidence"]
    first = {
        row["lemma"]: row["synset"]
        for row in rows
        if (row["relation"], row["rank"]) == ("hypernym", "1")
    }
    members = {
        lemma: Proposal.objects.filter(target=id)[0].synset.senses.get().entry.lemma
        for lemma, id in first.items()
    }
    assert members == {"kayak": "small boat", "puffin": "seabird"}
    assert project.run.figures["notes"][0] == "In the wordnet already (1): canoe"


def test_decisions_survive_a_new_run(project, owner, propose):
    propose("kayak", "puffin", "leek", "mist", method="paper")
    kayak, puffin, leek = (offered(lemma)[0] for lemma in ("kayak", "puffin", "leek"))
    accepted = decide(
        project, owner, [Choice(kayak.candidate, ACCEPT, kayak.relation, kayak.target)]
    )
    decide(project, owner, [Choice(puffin.candidate, REJECT, puffin.relation, puffin.target)])
    decide(project, owner, [Choice(leek.candidate, JUNK)])
    rows = propose("kayak", "puffin", "leek", method="paper")
    assert {row["lemma"] for row in rows} == {"puffin"}
    assert puffin.target not in [row["synset"] for row in rows]
    assert offered("mist"), "another list empties nothing"
    revert(accepted.change, owner)
    assert offered("kayak")[0].target == kayak.target


def test_new_text_puts_the_proposals_out_of_date_until_they_are_made_again(
    project, owner, client_of, propose, tmp_path
):
    propose("kayak", method="paper")
    assert not runs.out_of_date(project)
    (more := tmp_path / "more.txt").write_text("The kayak lay on the shore.")
    add_corpus(project, [more])
    client = client_of(owner)
    assert "out of date" in client.get("/p/demo/proposals/").text
    client.post("/p/demo/proposals/again/")
    assert offered("kayak"), "reviewing goes on meanwhile"
    assert finish_jobs().state == "done"
    assert "out of date" not in client.get("/p/demo/proposals/").text
    assert {proposal.candidate.lemma for proposal in Proposal.objects.undecided()} == {"kayak"}


def test_a_run_counts_words_and_unplaced_synsets_as_their_queues_do(project, propose):
    add_synsets(project, [("kayak", None, "")])
    call_command("propose", project="demo", method="paper")
    waiting = {queue.kind.name: queue.waiting for queue in queues_of(Project.objects.get())}
    said = f"Words to review: {waiting[WORD]}. Unplaced synsets: {waiting[UNPLACED_SYNSET]}."
    assert project.jobs.get().result["message"].startswith(said)


def test_too_little_text_is_explained(project, synsets, tmp_path):
    with pytest.raises(CommandError, match="Add a corpus"):
        call_command("propose", project="demo")
    (text := tmp_path / "ten.txt").write_text("the dog saw a canoe and a ferry go by")
    add_corpus(project, [text])
    with pytest.raises(CommandError, match=r"too small.* 10 "):
        call_command("propose", project="demo", method="paper")
    assert not project.runs.exists()


def test_the_page_keeps_the_owners_settings_and_takes_typed_words(
    project, owner, reviewer, client_of, propose
):
    form = vars(runs.settings_of(project)) | {
        "method": "paper",
        "k": 3,
        "typed": "kayak\r\n\r\nleek",
    }
    assert (
        "between 0 and 1"
        in client_of(owner)
        .post("/p/demo/proposals/", form | {"method": "ranker", "cutoff": 2})
        .text
    )
    client_of(owner).post("/p/demo/proposals/", form)
    finish_jobs()
    client_of(reviewer).post("/p/demo/proposals/", form | {"k": 9})
    assert Project.objects.get().run_settings == {"method": "paper", "k": 3}
    assert sorted(project.candidates.values_list("lemma", flat=True)) == ["kayak", "leek"]


def test_trained_vectors_go_out_and_come_back_as_ones_own(project, owner, client_of, propose):
    propose("kayak", method="paper")
    client = client_of(owner)
    client.post("/p/demo/proposals/vectors/trained/", {"binary": ""})
    vectors = client.get(f"/p/demo/jobs/{finish_jobs().pk}/download/").getvalue()
    client.post(
        "/p/demo/proposals/vectors/own/",
        {"vectors": SimpleUploadedFile("bad.txt", b"not vectors at all")},
    )
    assert (finish_jobs().state, runs.out_of_date(project)) == ("failed", False)
    client.post(
        "/p/demo/proposals/vectors/own/", {"vectors": SimpleUploadedFile("own.bin", vectors)}
    )
    assert (finish_jobs().state, runs.out_of_date(project)) == ("done", True)
    assert propose("kayak")


def test_an_evaluation_is_written_shown_and_applied(project, owner, client_of, propose, tmp_path):
    call_command("evaluate", project="demo", grid=True, out=(out := tmp_path / "figures.json"))
    nouns = json.loads(out.read_text())["parts"]["n"]
    assert (
        nouns["methods"]["paper"]["test"]["accuracy"]
        > nouns["methods"]["commonest_parent"]["test"]["accuracy"]
    )
    client = client_of(owner)
    assert "Of 1,080 settings" in client.get("/p/demo/evaluation/").text
    client.post(f"/p/demo/evaluation/{project.jobs.get().pk}/apply/", {"pos": "n"})
    settings, best = runs.settings_of(Project.objects.get()), nouns["grid"]["best"]
    assert (settings.k, settings.m, settings.d) == (best["k"], best["m"], best["d"])
