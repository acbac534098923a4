from playwright.sync_api import expect

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "boats.csv"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("h1").dispatchEvent(drop);
}"""
TABLE = "english,norsk\nTwo canoes passed the ferry,To kanoer passerte ferja\n"


def test_a_dropped_table_becomes_a_corpus_to_search_and_remove(
    visit, worker, owner, synsets, assert_accessible
):
    page = visit(owner, "/p/demo/corpora/")
    page.get_by_role("button", name="Add corpus").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose some files")
    page.evaluate(DROP, TABLE)
    page.get_by_role("button", name="english").click(timeout=60_000)
    expect(page.get_by_role("row", name="boats.csv")).to_contain_text(
        "20% of 10 words", timeout=60_000
    )
    expect(page.get_by_text("Added boats.csv: 5 tokens")).to_be_visible(timeout=60_000)
    assert_accessible(page)

    page.get_by_role("link", name="boats.csv").click()
    page.get_by_label("Word or phrase").fill("canoe")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("canoes")
    assert_accessible(page)

    page.get_by_role("link", name="Language").click()
    page.get_by_role("button", name="two", exact=True).click()
    assert page.get_by_label("Stop words").input_value().endswith(" two")
    assert_accessible(page)

    page.get_by_role("link", name="Corpora").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Removed boats.csv")).to_be_visible()


def test_what_is_typed_while_an_upload_is_read_stays_in_the_form(visit, machine, owner, project):
    page = visit(owner, "/p/demo/corpora/")
    page.get_by_label("Or paste text").fill("The first text.")
    page.get_by_role("button", name="Add corpus").click()
    expect(page.get_by_text("waiting for its turn")).to_be_visible()
    expect(page.get_by_label("Or paste text")).to_be_empty()
    page.get_by_label("Or paste text").fill("Half of the next")
    machine.worker()
    expect(page.locator(".preview li")).to_have_text("The first text.")
    expect(page.get_by_label("Or paste text")).to_have_value("Half of the next")
