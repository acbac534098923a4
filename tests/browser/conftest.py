import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
WCAG_AA = {
    "runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
}
expect.set_options(
    timeout=60_000
)  # it only ends a test that has failed, so a busy machine may take its time


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    return browser_type_launch_args | {"executable_path": CHROMIUM}


@pytest.fixture
def visit(transactional_db, live_server, page, client_of):
    """Open a path as a user.

    A script error or a breach of the content security policy fails the test.
    """
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
    )

    def open_as(user, path):
        cookie = client_of(user).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies(
            [{"name": cookie.key, "value": cookie.value, "url": live_server.url}]
        )
        page.goto(live_server.url + path)
        return page

    yield open_as
    page.close()  # so that nothing polls while the database is emptied
    assert faults == []


@pytest.fixture
def worker(machine):
    return machine.worker()


@pytest.fixture
def assert_accessible():
    def check(page):
        results = Axe().run(page, options=WCAG_AA)
        assert results.violations_count == 0, results.generate_report()

    return check
