import gzip
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from pipeline.progress import silent
from pipeline.vectors.files import read_vectors
from tests.building import add_synsets, finish_jobs
from tests.corpus_files import saved
from wordnet_app.jobs import lifecycle
from wordnet_app.models import Job
from wordnet_app.sources.corpora import add_corpus, start_adding
from wordnet_app.sources.jobs import add_corpus as adding
from wordnet_app.sources.text import coverage_of, lines_of, text_of

BOATS = "Two canoes passed the ferry. The <b>dog</b> swam after a canoe."
PARALLEL = b"english,oromo\nThe cow eats grass,Saani marga nyaatti\n"


@pytest.fixture
def upload(project, owner, client_of):
    def post(files=(), **fields):
        uploads = [SimpleUploadedFile(name, content) for name, content in dict(files).items()]
        client_of(owner).post(reverse("corpora", args=["demo"]), {"uploads": uploads, **fields})
        return finish_jobs()

    return post


@pytest.fixture
def page(project, owner, client_of):
    return lambda name, *args, **query: (
        client_of(owner).get(reverse(name, args=["demo", *args]), query).text
    )


def command(*arguments):
    call_command("add_corpus", *arguments, "--project", "demo", stdout=(out := StringIO()))
    return out.getvalue()


def test_the_command_reports_counts_and_names_the_file_that_it_could_not_read(
    project, tmp_path, page
):
    said = command(
        saved(tmp_path, "A dog. A cat. A dog.", "a.txt"), saved(tmp_path, b"%PDF-", "b.pdf")
    )
    assert (
        "Added a.txt and 1 more: 6 tokens, 4 types, 2 sentences. Repeated sentences left out: 1."
        in said
    )
    assert "b.pdf is a damaged" in said
    assert "b.pdf is a damaged" in page("corpora")
    assert "<mark>cat</mark>" in page("concordance", q="cat")


def test_the_command_asks_for_a_column(project, tmp_path):
    path = saved(tmp_path, PARALLEL, "both.csv")
    with pytest.raises(CommandError, match=r"--column: english.*; oromo"):
        command(path)
    assert "3 tokens" in command(path, "--column", "oromo")


def test_the_same_text_is_not_added_twice_however_it_is_packed(project, upload):
    upload({"boats.txt": BOATS.encode()})
    job = upload({"copy.gz": gzip.compress(BOATS.encode("utf-16"))})
    assert "already, as boats.txt" in job.result["message"]
    assert list((project.folder / "corpora").iterdir()) == [project.corpora.get().folder]


def test_pasted_text_is_named_by_its_first_words_and_stays_text(project, upload, page):
    upload(text=BOATS)
    assert project.corpora.get().name == "Two canoes passed the ferry.…"
    assert "The &lt;b&gt;dog&lt;/b&gt; swam after a " in page("concordance", q="canoe")
    assert sorted(line.match for line in lines_of(project, "canoe")) == ["canoe", "canoes"]


def test_an_empty_form_says_what_to_do(project, owner, client_of):
    assert "Choose some files" in client_of(owner).post(reverse("corpora", args=["demo"])).text
    assert not project.jobs.exists()


def test_a_failed_upload_says_why_and_leaves_nothing(project, upload, page):
    assert upload({"empty.txt": b""}).state == Job.State.FAILED
    assert "empty.txt holds no text" in page("corpora")
    assert not [path for path in project.folder.rglob("*") if path.is_file()]


def test_a_column_is_chosen_without_uploading_again(project, owner, client_of, upload, page):
    job = upload({"both.csv": PARALLEL})
    assert 'name="answer" value="oromo"' in page("corpora")
    for _ in "a double click", "acts once":
        client_of(owner).post(reverse("answer_job", args=["demo", job.pk]), {"answer": "oromo"})
    assert project.jobs.count() == 2
    finish_jobs()
    assert text_of(project).sentence(0) == "Saani marga nyaatti"
    assert not list(project.folder.rglob("both.csv"))


def test_an_encoding_and_then_a_column_are_asked_for(project, owner, client_of, upload, page):
    job = upload({"both.csv": "uno,dos\nEl año va,Un día más\n".encode("cp1252")})
    assert "año" in page("corpora")
    for answer in "cp1252", "uno":
        client_of(owner).post(reverse("answer_job", args=["demo", job.pk]), {"answer": answer})
        job = finish_jobs()
    assert text_of(project).sentence(0) == "El año va"


def test_a_question_that_is_dismissed_leaves_no_upload(project, owner, client_of, upload, page):
    job = upload({"both.csv": PARALLEL})
    client_of(owner).post(reverse("answer_job", args=["demo", job.pk]), {"dismiss": ""})
    assert not list(project.folder.rglob("both.csv"))
    assert "both.csv" not in page("corpora")


def test_the_command_takes_an_encoding(project, tmp_path):
    path = saved(tmp_path, "El año".encode("cp1252"))
    with pytest.raises(CommandError, match=r"--encoding: .*cp1252 \(“año”\)"):
        command(path)
    command(path, "--encoding", "Windows-1252")
    assert text_of(project).sentence(0) == "El año"


def test_a_failed_upload_between_two_others_is_shown(project, upload, page):
    upload(text="A dog.")
    upload({"empty.txt": b""})
    upload(text="A cat.")
    assert "empty.txt holds no text" in page("corpora")


def test_a_sentence_in_two_corpora_is_one_line_of_the_concordance(project, upload, page):
    upload(text="A dog barks. A cat.")
    upload(text="A dog barks. A dog sleeps.")
    assert "2 uses" in page("concordance", q="dog")
    assert "2 uses" in page("concordance", q="dog", corpus=project.corpora.last().pk)


def test_a_job_that_is_run_again_adds_its_corpus_once(project, owner):
    job = lifecycle.claim(start_adding(project, owner, [SimpleUploadedFile("a.txt", b"A dog.")]).pk)
    first = adding.run(job, silent)
    adding.discard(job)
    assert adding.run(job, silent) == first
    assert text_of(project).sentence(0) == "A dog."


def test_coverage_counts_the_wordnets_words_in_any_form(project, synsets, upload, page):
    upload(text="Canoes, " * 5 + "and one dog.")
    assert coverage_of(project.corpora.get()) == (10, 0.2, 0.1)
    assert "20%" in page("corpus_coverage", project.corpora.get().pk)


def test_removal_leaves_none_of_the_text(project, owner, client_of, upload):
    upload(text="A dog.")
    upload(text="A zebra.")
    client_of(owner).post(reverse("remove_corpus", args=["demo", project.corpora.last().pk]))
    assert not [
        path
        for path in project.folder.rglob("*")
        if path.is_file() and b"zebra" in path.read_bytes()
    ]
    assert text_of(project).forms == ["A", "dog", "."]


def test_text_that_a_job_may_be_reading_is_not_removed(project, owner, client_of, upload):
    upload(text="A dog.")
    lifecycle.start_here(project, "propose", "Making proposals")
    response = client_of(owner).post(
        reverse("remove_corpus", args=["demo", project.corpora.get().pk])
    )
    assert "Making proposals" in response.text
    assert project.corpora.exists()


def test_only_owners_add_text(project, reviewer, client_of):
    assert (
        client_of(reviewer).post(reverse("corpora", args=["demo"]), {"text": "A dog."}).status_code
        == 403
    )


def test_accepted_words_leave_the_text_as_it_was_but_a_list_keeps_its_words(project, tmp_path):
    add_corpus(project, [saved(tmp_path, "Glasses and arms.")])
    before = text_of(project)
    add_synsets(project, [("glasses", None, "")])
    assert text_of(project).fingerprint == before.fingerprint
    assert "arms" not in before.lemmas
    assert "arms" in text_of(project, ["Arms"]).lemmas
    assert [line.match for line in lines_of(project, "arm")] == ["arms"]
    assert text_of(project).fingerprint == before.fingerprint


def test_the_concordance_pages_through_every_corpus(project, upload, page):
    upload(text="\n".join(f"First {n} dog" for n in range(40)))
    upload(text="\n".join(f"Second {n} dog" for n in range(30)))
    assert "70 uses" in page("concordance", q="dog")
    last = page("concordance", q="dog", page=2)
    assert last.count("<mark>") == 20
    assert "Second 10 " in last
    assert "30 uses" in page("concordance", q="dog", corpus=project.corpora.last().pk)
    assert "does not have" in page("concordance", q="[*'")


def test_a_cards_lines_take_one_query(project, upload, django_assert_num_queries):
    upload(text="A dog.")
    upload(text="Two dogs.")
    with django_assert_num_queries(1):
        assert len(lines_of(project, "dog")) == 2


def test_what_was_computed_from_an_earlier_text_is_dropped(project, upload):
    upload(text="A dog.")
    (kept := project.cache_folder / "word2vec-0.npz").touch()
    text_of(project, ["dogs"])
    assert kept.exists()
    upload(text="A cat.")
    assert not kept.exists()


def test_vectors_in_a_code_page_are_asked_about_once(project, tmp_path):
    path = saved(tmp_path, "2 2\nthé 0.1 0.2\ndog 0.3 0.2\n".encode("cp1252"))
    with pytest.raises(CommandError, match="--encoding"):
        call_command("add_vectors", path, project="demo")
    call_command("add_vectors", path, project="demo", encoding="cp1252")
    assert list(read_vectors(project.own_vectors, {"thé"}).numbers) == [("thé", "")]


def test_a_word_list_in_a_code_page_gets_a_choice_of_readings(project, owner, client_of, upload):
    def post(**fields):
        file = SimpleUploadedFile("words.txt", "año\n".encode("cp1252"))
        return client_of(owner).post(reverse("runs", args=["demo"]), {"file": file, **fields})

    upload(text="A dog.")
    settings = client_of(owner).get(reverse("runs", args=["demo"])).context["settings"]
    shown = {field.name: field.value() for field in settings if field.value() is not None}
    assert "año (cp1252)</option>" in post(**shown).text
    assert post(encoding="cp1252", **shown).status_code == 302
    assert project.jobs.last().params["words"][0][0] == "año"
