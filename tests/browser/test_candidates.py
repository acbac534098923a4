from playwright.sync_api import expect

from tests.building import add_card
from tests.outline import outline


def test_a_group_is_accepted_less_one_word_by_keyboard_and_undone(
    visit, owner, project, synsets, assert_accessible
):
    for lemma, chance in ("cod", 0.95), ("eel", 0.8), ("crab", 0.5):
        add_card(project, lemma, ("hypernym", synsets["fish"], chance))
    project.runs.update(words=[["cod", "n", "", ""], ["coracle", "", "", ""]])
    for view in "", "sure/", "list/", "offline/", "groups/":
        assert_accessible(page := visit(owner, f"/p/demo/candidates/{view}"))
    page.get_by_label("crab").focus()
    for key in "Space", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_text("2 places accepted")).to_be_visible()
    assert outline(project)[-2:] == ["cod < fish", "eel < fish"]
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.get_by_label("cod")).to_be_checked()
    assert outline(project)[-1] == "dog, hound < animal"
