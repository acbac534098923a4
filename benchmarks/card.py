"""From the key to the next card on screen, in Chromium, over a slow link to a real server.

    LEXREVIEW_DATA_DIR=FOLDER python benchmarks/card.py SLUG [CARDS]

Use a copy: it adds an account and accepts each card's first place, a second after the card came.
The time runs from the key's event until the frame with the next card has been painted.
"""

import os
import shutil
import statistics
import sys

import django
from playwright.sync_api import Page, sync_playwright
from timing import serving

DELAY_MS = 100
READING_MS = 1000
TARGET_MS = 30
MEASURE = """() => {
    const headword = () => document.getElementById("headword");
    const before = headword();
    addEventListener("keydown", () => (window.waited = headword() === before), {once: true});
    window.taken = new Promise((resolve) => {
        addEventListener("keydown", ({timeStamp}) => {
            const watcher = new MutationObserver(() => {
                if (headword() === before) return;
                watcher.disconnect();
                const painted = new MessageChannel();
                painted.port1.onmessage = () => resolve(performance.now() - timeStamp);
                requestAnimationFrame(() => painted.port2.postMessage(""));
            });
            watcher.observe(document.body, {childList: true, subtree: true});
        }, {once: true, capture: true});
        setTimeout(resolve, 10000);
    });
}"""


def cookies_for(url: str) -> list[dict[str, str]]:
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client()
    client.force_login(User.objects.get_or_create(username="timed", is_superuser=True)[0])
    return [{"name": name, "value": one.value, "url": url} for name, one in client.cookies.items()]


def time_one(page: Page) -> tuple[float | None, bool]:
    """The milliseconds, if a card came, and whether it had to wait for the server."""
    page.wait_for_timeout(READING_MS)
    # The wordnet as it now is may forbid a first place.
    is_refused = page.locator(".notice.error:visible, .preview .notice").count()
    page.evaluate(MEASURE)
    page.keyboard.press("s" if is_refused else "Enter")
    return page.evaluate("window.taken"), page.evaluate("window.waited")


def main(slug: str, cards: str = "200") -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexreview.settings"
    django.setup()
    with serving() as url:
        cookies = cookies_for(url)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.context.add_cookies(cookies)
            link = {"latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", link | {"offline": False})
            page.goto(f"{url}/p/{slug}/review/")
            print(" ".join(page.locator(".tally").inner_text().split()))
            results = [time_one(page) for _card in range(int(cards))]
    times = [taken for taken, _waited in results if taken]
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{len(times)} cards with {DELAY_MS} ms of delay:")
    print(f"median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"{sum(taken > TARGET_MS for taken in times)} took over {TARGET_MS} ms")
    print(f"{sum(waited for _taken, waited in results)} waited for the server")


if __name__ == "__main__":
    main(*sys.argv[1:])
