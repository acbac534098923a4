from playwright.sync_api import expect


def test_a_project_is_created_from_the_list(visit, owner, assert_accessible):
    page = visit(owner, "/")
    assert_accessible(page)
    page.get_by_label("Name").fill("Afaan Oromoo")
    page.get_by_label("Language").fill("om")
    page.get_by_role("button", name="Create project").click()
    expect(page.get_by_role("banner")).to_contain_text("Afaan Oromoo")
    assert_accessible(page)
