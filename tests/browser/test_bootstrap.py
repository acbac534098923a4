import pytest
from playwright.sync_api import expect

from tests.building import finish_jobs
from tests.corpus_making import topical_sentences
from wordnet_app.models import Sense
from wordnet_app.sources.corpora import add_corpus


@pytest.fixture
def text(transactional_db, project, tmp_path):
    (file := tmp_path / "text.txt").write_text("\n".join(topical_sentences()))
    add_corpus(project, [file])


def test_the_editor_shows_matches_as_a_pattern_is_typed(visit, owner, text, assert_accessible):
    page = visit(owner, "/p/demo/patterns/edit/")
    page.get_by_label("Pattern", exact=True).fill("H such [as LIST")
    expect(page.locator("#matches")).to_contain_text("needs its ]")
    page.get_by_label("Pattern", exact=True).fill("H such as LIST")
    expect(page.locator("#matches")).to_contain_text("animal: dog, cat, horse")
    assert_accessible(page)


def test_ticked_neighbours_become_a_synset(visit, reviewer, text, assert_accessible):
    page = visit(reviewer, "/p/demo/similar/")
    page.get_by_role("button", name="Train the models").click()
    finish_jobs()
    page.get_by_label("Word", exact=True).fill("Dogs")
    page.get_by_label("Compare with").fill("canoe")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("status")).to_contain_text("Cosine of “dog” and “canoe”")
    assert_accessible(page)
    ticked = page.get_by_role("checkbox").first
    neighbour = ticked.get_attribute("value")
    ticked.check()
    page.get_by_role("button", name="Make a synset").click()
    expect(page.get_by_role("link", name=f"dog, {neighbour}")).to_be_visible()
    assert Sense.objects.values("synset").distinct().count() == 1
