"""From no project to an export, as a lexicographer does it, on a real server with its worker."""

import re

import pytest
import wn
from playwright.sync_api import expect

from pipeline import formats, sample
from pipeline.wordnet.differences import differences
from pipeline.wordnet.index import Wordnet
from tests.browser.keys import ready
from tests.lmf_xml import dtd_errors

JOB_MS = 120_000


@pytest.fixture
def newcomer(machine, page):
    """Signed in through the link that the first start prints."""
    server = machine.serve()
    page.goto(
        next(
            found[0] for line in server.stdout if (found := re.search(r"http\S+/welcome/\S+", line))
        )
    )
    page.get_by_label("Username").fill("first")
    for field in page.locator("[type=password]").all():
        field.fill("a long phrase")
    page.get_by_role("button", name="Create account").click()
    page.set_default_timeout(JOB_MS)
    yield page
    page.close()


def go(page, *names):
    """Through the menu: a section, and perhaps one of its pages."""
    menu = page.get_by_role("navigation", name="Project")
    for name in names:
        menu.get_by_role("link", name=name, exact=True).click()


def press(page, key, then):
    ready(page, "kayak")
    page.keyboard.press(key)
    page.locator("#latest").get_by_text(then).first.wait_for()


def export(page, path):
    go(page, "Wordnet", "Export")
    page.get_by_role("button", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(path)
    return path


def test_a_wordnet_is_imported_grown_and_exported(
    newcomer, tmp_path, monkeypatch, assert_accessible
):
    page, (wordnet, text) = newcomer, sample.write(tmp_path)
    assert_accessible(page)
    page.get_by_label("Name").fill("Boats and birds")
    page.get_by_label("Wordnet").set_input_files(wordnet)
    page.get_by_role("button", name="Create project").click()
    page.locator(".job[data-state=done]").wait_for()
    assert export(page, tmp_path / "same.xml").read_bytes() == wordnet.read_bytes()

    go(page, "Project", "Settings")
    page.get_by_label("Licence").fill("CC-BY-4.0")
    page.get_by_role("button", name="Save", exact=True).click()
    go(page, "Sources")
    page.locator("[type=file]").set_input_files(text)
    page.get_by_role("button", name="Add corpus").click()
    page.get_by_role("button", name="Remove").wait_for()

    go(page, "Review", "Proposals")
    page.locator("[name=typed]").fill("kayak")
    page.get_by_role("main").get_by_text("Settings").click()
    page.get_by_label("Method").select_option("paper")
    assert_accessible(page)
    page.get_by_role("button", name="Make proposals").click()
    page.get_by_role("link", name="Start reviewing").click()

    expect(page.locator(".sentence")).to_have_text("kayak is a kind of small boat")
    press(page, "x", then="is not a kind of")
    press(page, "u", then="is not a kind of")
    expect(page.locator("#latest s")).to_be_visible()
    go(page, "Review", "Candidates")
    page.get_by_role("link", name="small boat").first.click()
    expect(page.get_by_role("main")).to_contain_text("kayak")
    go(page, "Review")
    press(page, "Enter", then="“kayak” is a kind of")

    grown = export(page, tmp_path / "grown.xml")
    changes = differences(*(Wordnet(formats.read([path])) for path in (wordnet, grown)))
    assert sorted((change.subject, change.is_addition) for change in changes) == [
        (subject, True) for subject in ("kayak", "kayak", "{kayak}", "{kayak}", "{small boat}")
    ]
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(grown, progress_handler=None)
    [lexicon], [kayak] = wn.lexicons(), wn.synsets("kayak")
    assert (lexicon.version[:4], lexicon.license) == ("1.0+", "CC-BY-4.0")
    assert [parent.lemmas() for parent in kayak.hypernyms()] == [["small boat"]]
    assert dtd_errors(grown) == []


def test_the_sample_leads_straight_to_a_card(newcomer):
    newcomer.get_by_role("button", name="Try the sample").click()
    newcomer.get_by_role("link", name="Start reviewing").click()
    expect(newcomer.get_by_role("banner")).to_contain_text("made up")
    assert newcomer.locator("h1").inner_text() in sample.new_words()
    expect(newcomer.locator(".sentence")).to_contain_text("is a kind of")
