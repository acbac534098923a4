import pytest
from django.core.management import call_command
from django.urls import reverse

from tests.corpus_making import topical_sentences
from tests.proposals.test_bootstrap import add_translations, pivot  # noqa: F401
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.candidates import publishing
from wordnet_app.models import Candidate, Project, Proposal
from wordnet_app.proposals import kept, memory, on_demand
from wordnet_app.proposals.proposing import inputs_of
from wordnet_app.proposals.runs import settings_of
from wordnet_app.review import deciding, queue
from wordnet_app.sources.corpora import add_corpus


@pytest.fixture(autouse=True)
def memories(settings, monkeypatch):
    settings.PROJECTS_IN_MEMORY = 1
    monkeypatch.setattr(on_demand, "memories", memories := memory.Memories())
    monkeypatch.setattr(on_demand, "PAGE_SECONDS", 0)
    return memories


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
    assert "evidence has changed" in on_demand.obstacle(project)
    assert targets(type_word("kanot")) == []


def test_a_typed_word_meets_the_text_as_the_run_lemmatised_it(
    project, synsets, type_word, tmp_path
):
    (text := tmp_path / "text.txt").write_text("\n".join(topical_sentences()))
    add_corpus(project, [text])
    (words := tmp_path / "words.txt").write_text("figs\n")
    call_command("propose", "--project", "demo", "--words", str(words))
    made = set(project.folder.rglob("lemmas-*"))
    assert targets(type_word("sloop"))
    assert made == set(project.folder.rglob("lemmas-*"))


@pytest.mark.parametrize("page", ["review", "word_list"])
def test_opening_a_page_readies_the_models(
    transactional_db, project, listed, memories, client_of, reviewer, type_word, page
):
    assert "gets no places" not in client_of(reviewer).get(reverse(page, args=["demo"])).text
    memories.find(project).preparing.join()
    loaded = memories.find(project).loaded
    assert loaded.is_complete
    assert targets(type_word("kanot"))[0] == "pivot:canoe"
    assert memories.find(project).loaded is loaded


def test_only_a_typed_word_ousts_another_project(project, listed, memories, outsider, type_word):
    other = Project.objects.get(slug="other")
    memories.of(other)
    on_demand.keep_ready(project)
    assert list(memories.kept) == [other.key]
    type_word("kanot")
    assert list(memories.kept) == [project.key]


def test_memory_is_given_back_only_when_review_has_stopped(project, listed, memories, type_word):
    type_word("kanot")
    for is_reviewing in True, False:
        memories.kept[project.key].used -= memory.IDLE_SECONDS
        if is_reviewing:
            on_demand.keep_ready(project, may_start=False)
        memories.expire(project.key)
        assert bool(memories.kept) == is_reviewing


@pytest.mark.parametrize("cause", ["another release", "an archive", "a lost file"])
def test_without_the_models_it_says_so_and_a_run_mends_it(
    project, listed, type_word, client_of, reviewer, monkeypatch, cause
):
    if cause == "another release":
        monkeypatch.setattr(kept, "release_digest", lambda: "later")
    else:
        next(project.cache_folder.glob("*.json" if cause == "an archive" else "*.npz")).unlink()
    for name in "review", "word_list":
        page = client_of(reviewer).get(reverse(name, args=["demo"])).text
        assert "from another release of lexreview, or are not on this server" in page
    assert targets(type_word("kanot")) == []
    call_command("propose", "--project", "demo", "--max-words", "1")
    assert targets(type_word("kano"))[0] == "pivot:canoe"


def test_skipped_and_rejected_cards_are_known_to_the_next_run(project, owner, listed, type_word):
    queue.skip(type_word("båt"))
    rejection = deciding.Choice(type_word("kanot"), deciding.REJECT, "synonym", "pivot:canoe")
    deciding.decide(project, owner, [rejection])
    reviewed = inputs_of(project, settings_of(project)).translating.reviewed
    assert [word.lemma for word in reviewed] == ["båt", "kanot"]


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
