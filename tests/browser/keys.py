"""Working the card from tests, by what it shows and never by the clock."""

import time

from playwright.sync_api import expect


def press(page, keys, then=None):
    """Type without waiting for the screen. `then` is the card that is there once all is saved."""
    for key in keys.split():
        page.keyboard.press(key)
    if then:
        ready(page, then)
        expect(page.locator("#saving")).not_to_have_attribute("data-state", "saving")


def ready(page, word):
    """Wait until this card has been on screen for long enough to take a verdict."""
    expect(page.locator("#card[data-seen]:not([inert]) h1")).to_have_text(word)


def stocked(page):
    """Wait until all is saved and the next cards have been fetched."""
    expect(page.locator("#review[data-stocked]")).to_be_attached()


class Line:
    """The network between the card and the server, on which verdicts wait until they are let go."""

    def __init__(self, page):
        self.page, self.waiting = page, []
        stocked(page)
        page.route("**/review/**", self._hold)
        # A page that is already open may send a request past a route that has just been set.
        page.route("**/line-is-up", lambda route: route.fulfill(status=204))
        probes = (page.evaluate("fetch('/line-is-up').then(r => r.status)") for _ in range(1000))
        assert 204 in probes

    def _hold(self, route):
        if route.request.method == "POST":
            self.waiting.append(route)
        else:
            route.continue_()

    def next(self):
        deadline = time.monotonic() + 60
        while not self.waiting:
            assert time.monotonic() < deadline, "the card sent no verdict"
            self.page.wait_for_timeout(10)  # routes are handled only while Playwright waits
        return self.waiting.pop(0)

    def deliver(self):
        self.next().continue_()

    def cut(self):
        self.next().abort()

    def lose_the_answer(self):
        route = self.next()
        route.fetch()
        route.abort()
