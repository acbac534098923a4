"""Text that is typed before a page's scripts have arrived."""

import pytest
from playwright.sync_api import expect

from tests.building import add_card


@pytest.mark.parametrize(
    ("path", "box", "results"),
    [
        ("wordnet/", "#look-up", "#found"),
        ("wordnet/synsets/{dugout}/move/", "#find", ".options"),
        ("review/", "#find", "#found"),
    ],
)
def test_it_starts_the_search(visit, owner, project, synsets, live_server, path, box, results):
    add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.6))
    page, held = visit(owner, "/account/"), []
    page.route("**/htmx*.js", lambda route: held.append(route))
    address = f"{live_server.url}/p/demo/{path.format(dugout=synsets['dugout'].pk)}"
    with page.expect_request("**/htmx*.js"):
        page.goto(address, wait_until="commit")
    page.locator(box).fill("ferr")
    held[0].continue_()
    expect(page.locator(results)).to_contain_text("carries people across")
