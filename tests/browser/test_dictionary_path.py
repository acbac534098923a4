import wn.lmf
from playwright.sync_api import expect

from tests.browser.keys import press, ready


def test_the_dictionary_sample_leads_to_a_linked_export(
    visit, owner, worker, assert_accessible, tmp_path
):
    page = visit(owner, "/")
    page.get_by_role("button", name="Try the dictionary sample").click()
    page.get_by_role("link", name="Review the concepts").click()
    first = page.locator("#headword").inner_text()
    ready(page, first)
    assert_accessible(page)
    offered = page.locator(".choice:has(:checked) .lemma").all_inner_texts()
    assert offered
    press(page, "w")
    page.keyboard.type("tasi")
    press(page, "Enter")
    expect(page.locator("#latest")).to_contain_text("tasi")
    expect(page.locator("#card[data-seen] h1")).not_to_have_text(first)
    press(page, "o")
    expect(page.locator("#latest")).to_contain_text("has no word")

    project = page.url.partition("review/")[0]
    page.goto(project + "concepts/")
    expect(page.locator(".legend")).to_contain_text("With words: 1 Lexical gaps: 1")
    assert_accessible(page)
    page.goto(project + "export/")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "out.xml")
    [lexicon] = wn.lmf.load(tmp_path / "out.xml", progress_handler=None)["lexicons"]
    assert {entry["lemma"]["writtenForm"] for entry in lexicon["entries"]} == {*offered, "tasi"}
    assert [synset["ili"][0] for synset in lexicon["synsets"]] == ["i", "i"]
