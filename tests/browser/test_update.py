from playwright.sync_api import expect

from tests.browser.keys import press, ready
from tests.exchange.test_update import clashing, kitchen, release, synset  # noqa: F401
from wordnet_app.models import Synset


def test_conflicts_are_settled_by_keyboard(visit, reviewer, clashing, assert_accessible):  # noqa: F811
    page = visit(reviewer, "/p/demo/review/?kind=conflict")
    ready(page, "soup")
    expect(page.locator(".both-sides")).to_contain_text("their soup")
    assert_accessible(page)
    press(page, "Enter", then="ramen")
    press(page, "2 Enter", then="bun")
    press(page, "n")
    expect(page.locator(".both-sides")).to_have_count(0)

    assert synset("soup").gloss == "their soup"
    assert Synset.objects.filter(senses__entry__lemma="ramen").count() == 2
    assert synset("brioche").relations.get().target == synset("bun")
