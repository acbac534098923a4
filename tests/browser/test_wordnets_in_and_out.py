from playwright.sync_api import expect

from tests.building import finish_jobs

SHEET = "nr;ord;over\n1;thing;\n2;living thing;1\n3;cat;2\n"


def press_and_finish(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()
    finish_jobs()
    page.reload()


def test_a_spreadsheet_is_mapped_cleaned_up_and_exported(project, owner, visit, assert_accessible):
    page = visit(owner, "/p/demo/import/")
    page.get_by_label("Files").set_input_files(
        {"name": "ord.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    press_and_finish(page, "Import")
    page.get_by_role("link", name="Check the columns").click()
    assert_accessible(page)
    for heading, role in {"nr": "id", "ord": "lemmas", "over": "hypernym"}.items():
        page.get_by_label(heading, exact=True).select_option(role)
    press_and_finish(page, "Import")
    expect(page.locator("main")).to_contain_text("3 words, 3 senses and 3 synsets")

    page.get_by_role("link", name="Wordnet", exact=True).click()
    page.get_by_role("link", name="Health").click()
    assert_accessible(page)
    page.get_by_role("link", name="Preview").click()
    expect(page.locator("main")).to_contain_text("{cat} hypernym {thing}")
    press_and_finish(page, "Remove multiword expressions")

    page.get_by_role("link", name="Wordnet", exact=True).click()
    page.get_by_role("link", name="Export", exact=True).click()
    page.get_by_label("Format").select_option("tab")
    expect(page.locator("main")).to_contain_text("hypernyms and hyponyms")
    assert_accessible(page)
    page.get_by_label("Format").select_option("lmf")
    press_and_finish(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download demo.xml").click()
    exported = download.value.path().read_text("utf-8")
    assert 'writtenForm="cat"' in exported
    assert "living thing" not in exported
