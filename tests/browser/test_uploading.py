from playwright.sync_api import expect

from tests.building import finish_jobs


def test_text_pasted_during_an_upload_outlasts_it_and_text_that_was_sent_does_not(
    visit, owner, project
):
    page = visit(owner, "/p/demo/corpora/")
    page.locator("textarea").fill("This text is sent.")
    page.get_by_role("button", name="Add corpus").click()
    expect(page.locator(".job")).to_be_visible()
    page.wait_for_load_state()
    expect(page.locator("textarea")).to_have_value("")
    page.locator("textarea").fill("This text is not.")
    finish_jobs()
    expect(page.locator("table.corpora")).to_be_visible()
    expect(page.locator("textarea")).to_have_value("This text is not.")
