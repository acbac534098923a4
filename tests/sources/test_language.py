import pytest
from django.core.management import call_command
from django.urls import reverse

from tests.building import add_synsets, finish_jobs
from tests.corpus_files import saved
from wordnet_app.history.reverting import revert
from wordnet_app.sources.corpora import add_corpus
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import lines_of, text_of


@pytest.fixture
def edit(project, owner, client_of):
    """Send the form as the page shows it, with some fields changed."""

    def post(**changes):
        client, url = client_of(owner), reverse("language", args=["demo"])
        response = client.post(
            url, {field.name: field.value() for field in client.get(url).context["form"]} | changes
        )
        project.refresh_from_db()
        return response

    return post


def test_saving_without_a_change_records_nothing(project, edit):
    assert edit().status_code == 302
    assert project.language_overrides == {}
    assert not project.changes.exists()


def test_a_new_suffix_rule_reaches_the_concordance(project, edit, tmp_path):
    add_corpus(project, [saved(tmp_path, "One zorb, two zorbim.")])
    edit(suffixes="-im (plural)", head_first="True")
    finish_jobs()
    assert project.language_overrides == {"suffixes": [["im", "", "plural"]], "head_first": True}
    assert len(lines_of(project, "zorb")) == 1
    assert lines_of(project, "two zorb")[0].match == "two zorbim"


def test_a_faulty_rule_is_named_and_what_was_typed_is_kept(project, edit):
    response = edit(replacements="a > b\nnonsense here", stop_words="kept words")
    assert "Line 2 is not written like" in response.text
    assert "kept words" in response.text
    assert project.language_overrides == {}


def test_edits_can_be_dropped_and_brought_back(project, owner, edit):
    edit(stop_words="Foo, bar")
    edit(restore="")
    assert "the" in language_of(project).stop_words
    revert(project.changes.last(), owner)
    project.refresh_from_db()
    assert language_of(project).stop_words == {"foo", "bar"}


def test_a_sign_that_is_made_a_letter_joins_the_words_of_the_stored_text(project, edit, tmp_path):
    corpus, _ = add_corpus(project, [saved(tmp_path, "One ka:na here.")])
    edit(letters=":")
    finish_jobs()
    corpus.refresh_from_db()
    assert (corpus.tokens, corpus.details["commonest"]) == (4, ["one", "ka:na", "here"])
    assert lines_of(project, "ka:na")[0].match == "ka:na"


def test_two_owners_edits_of_different_fields_both_stay(project, owner, client_of, edit):
    client, url = client_of(owner), reverse("language", args=["demo"])
    shown = {}
    for field in client.get(url).context["form"]:
        shown[field.name] = shown[field.html_initial_name] = field.value()
    edit(abbreviations="approx")
    client.post(url, shown | {"elisions": "l’ d'"})
    project.refresh_from_db()
    assert project.language_overrides == {"abbreviations": ["approx"], "elisions": ["d", "l"]}


def test_hebrew_in_full_spelling_meets_its_pointed_lemma(project, tmp_path):
    project.language = "he"
    project.save()
    add_synsets(project, [(lemma, None, "") for lemma in ("סִפּוּר", "חֹל", "חוֹל")])
    (tmp_path / "he.txt").write_text("זה סיפור על חול.\n", encoding="utf-8")
    call_command("add_corpus", str(tmp_path / "he.txt"), "--project", "demo")
    text_of(project)
    assert len(lines_of(project, "סִפּוּר")) == 1
    assert len(lines_of(project, "חוֹל")) == 1  # a lemma of its own is not taken for another
