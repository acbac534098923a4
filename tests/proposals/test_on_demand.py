import pytest
from django.core.management import call_command
from django.urls import reverse

from tests.corpus_making import topical_sentences
from tests.proposals.test_bootstrap import add_translations, pivot  # noqa: F401
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.candidates import publishing
from wordnet_app.models import Candidate, Proposal
from wordnet_app.proposals import on_demand
from wordnet_app.review import deciding
from wordnet_app.sources.corpora import add_corpus


@pytest.fixture
def listed(project, pivot, tmp_path):  # noqa: F811
    """A project with a dictionary of farkost, båt and kanot, after a run for the first."""
    add_translations(tmp_path)
    (words := tmp_path / "words.txt").write_text("farkost\n")
    call_command("propose", "--project", "demo", "--words", str(words))
    project.refresh_from_db()


@pytest.fixture
def type_word(client_of, reviewer):
    client = client_of(reviewer)

    def type_word(lemma, **more):
        answer = client.post(reverse("review_add", args=["demo"]), {"lemma": lemma, **more})
        return Candidate.objects.get(pk=answer.url.rpartition("word=")[2])

    return type_word


def targets(card):
    places = Proposal.objects.undecided().filter(candidate=card).order_by("position")
    return list(places.values_list("target", flat=True))


def test_a_typed_word_has_its_places_with_no_new_run(project, listed, type_word):
    card = type_word("kanot")
    assert targets(card)[0] == "pivot:canoe"
    assert card.position < project.candidates.get(lemma="farkost").position
    assert (project.runs.count(), project.jobs.filter(kind="propose").count()) == (1, 1)
    places = targets(card)
    assert (type_word("kanot"), targets(card)) == (card, places)


def test_it_follows_the_wordnet_as_it_grows(project, owner, listed, type_word):
    choice = deciding.Choice(type_word("kanot"), deciding.ACCEPT, "synonym", "pivot:canoe")
    deciding.decide(project, owner, [choice])
    own = project.decisions.get().synset.uid
    assert targets(type_word("kano"))[0] == own
    assert targets(type_word("kanot")) == []


def test_a_word_typed_under_a_list_joins_it(project, listed, type_word, client_of, reviewer):
    for _ in range(2):
        type_word("båt", list=project.batches.get().pk)
    page = client_of(reviewer).get(reverse("word_list", args=["demo"]))
    found = [(word.lemma, word.status) for word in page.context["words"]]
    assert found == [("farkost", "waiting"), ("båt", "waiting")]


def test_nothing_is_trained_for_a_typed_word(project, listed, type_word, tmp_path):
    (file := tmp_path / "text.txt").write_text("\n".join(topical_sentences()))
    add_corpus(project, [file])
    assert not on_demand.is_possible(project)
    assert targets(type_word("kanot")) == []


def test_the_api_answers_with_the_places(listed, reviewer, client):
    headers = {"Authorization": f"Bearer {issue_token(reviewer, 'test')}"}
    words = {"words": [{"lemma": "kanot"}]}
    answer = client.post("/api/v1/projects/demo/places", words, "application/json", headers=headers)
    first = answer.json()["items"][0]
    assert (first["lemma"], first["pos"], first["synset"]) == ("kanot", "n", "pivot:canoe")


def test_a_queue_that_is_published_in_steps_is_the_same(project, pivot, tmp_path, monkeypatch):  # noqa: F811
    add_translations(tmp_path)
    monkeypatch.setattr(publishing, "CARDS_A_COMMIT", 1)
    for most in 3, 1, 2:
        call_command("propose", "--project", "demo", "--max-words", str(most))
        project.refresh_from_db()
        queued = project.candidates.filter(run__isnull=False).order_by("position")
        assert list(queued.values_list("run", "position")) == [
            (project.run_id, position) for position in range(most)
        ]
        assert set(Proposal.objects.values_list("run", flat=True)) == {project.run_id}
