from playwright.sync_api import expect

from tests.editing import imported
from wordnet_app.models import Entry


def test_a_synset_is_split_and_the_senses_are_reordered(visit, project, owner, assert_accessible):
    keys = imported(project, {"a": "bank, shore", "b": "bank"})
    page = visit(owner, f"/p/demo/wordnet/synsets/{keys['a']}/")
    page.get_by_role("link", name="Split").click()
    assert_accessible(page)
    page.get_by_role("radiogroup", name="bank").get_by_label("In both").check()
    page.get_by_label("The new synset's gloss").fill("a row of keys")
    page.get_by_role("button", name="Split").click()
    expect(page.locator(".definition")).to_have_text("a row of keys")

    page = visit(owner, f"/p/demo/wordnet/words/{Entry.objects.get(lemma='bank').pk}/edit/")
    assert_accessible(page)
    page.get_by_role("button", name="Move down: the a").click()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".definition")).to_have_text(["the b", "a row of keys", "the a"])
