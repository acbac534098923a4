"""Time every page, a decision and the API's calls on a project of your own, through a real server.

    LEXREVIEW_DATA_DIR=FOLDER python benchmarks/pages.py SLUG [PART OF A NAME]

Use a copy: it adds an account and makes decisions, which it then undoes. Each request is about a
word or synset drawn at random. The first of each kind, which loads code and fills caches, is shown
apart.
"""

import os
import random
import statistics
import sys
from collections.abc import Callable, Iterator
from urllib.parse import quote

import django
import httpx
import lxml.html
from timing import serving

TIMES = 60
HTMX = {"HX-Request": "true"}
SCREENS = (
    ", review/, candidates/, candidates/count/, candidates/groups/, candidates/sure/, "
    "candidates/list/, candidates/offline/, wordnet/, wordnet/glosses/, wordnet/synsets/new/, "
    "history/, corpora/, proposals/, patterns/, patterns/discover/, patterns/pairs/, similar/, "
    "translations/, health/, evaluation/, import/, import/pivot/, export/, language/, team/, "
    "team/opinions/, team/comments/, settings/, settings/archive/, import/update/, releases/, "
    "candidates/batches/, candidates/batches/new/, candidates/subtrees/, concepts/, export/omw/, "
    "export/losses/, translations/gaps/, review/?kind=unfinished"
)
LOOK_UPS = [
    "review/?word={word}",
    "review/?word={word}&as=hypernym&at={uid}",
    "review/search/?word={word}&find={start}",
    "review/?confidence=50&sort=-frequency",
    "candidates/?q={start}",
    "candidates/?all=1&page={page}",
    "candidates/?state=any&sort=word",
    "candidates/?sort=-confidence&page={page}",
    "candidates/?relation=synonym&confidence=50",
    "candidates/?synset={synset}",
    "candidates/count/?relation=synonym&confidence=50",
    "candidates/groups/?page={page}",
    "wordnet/?q={start}",
    "wordnet/synsets/{synset}/",
    "wordnet/synsets/{synset}/edit/",
    "wordnet/synsets/{synset}/move/",
    "wordnet/synsets/{synset}/delete/",
    "wordnet/synsets/{synset}/merge/",
    "wordnet/synsets/{synset}/split/",
    "wordnet/pick/?q={start}",
    "wordnet/words/{entry}/",
    "wordnet/words/{entry}/edit/",
    "history/?word={lemma}",
    "corpora/concordance/?q={lemma}",
]
API_CALLS = [
    "words?lemma={lemma}",
    "synset?id={uid}",
    "proposals?offset={page}00",
    "proposals?lemma={lemma}",
    "corpora",
    "batches",
    "releases",
]


def report(name: str, requests: Callable[[], httpx.Response], times: int = TIMES) -> None:
    first, *rest = (
        1000 * requests().raise_for_status().elapsed.total_seconds() for _ in range(times + 1)
    )
    slow = statistics.quantiles(rest, n=20, method="inclusive")[-1]
    print(
        f"| {name or 'home'} | {first:.0f} | {statistics.median(rest):.0f} | {slow:.0f} |",
        flush=True,
    )


def subjects(slug: str) -> Iterator[dict[str, object]]:
    """What to fill the addresses with. Half of the synsets are proposed, so show more."""
    from wordnet_app.models import Entry, Project, Proposal, Synset

    project, chance = Project.objects.get(slug=slug), random.Random(1)
    words = list(project.candidates.filter(position__isnull=False).values_list("pk", "lemma"))
    synsets = chance.sample(
        list(Synset.objects.of(project.wordnet_id).values_list("pk", "uid")), 50
    )
    proposed = Proposal.objects.filter(
        candidate__in=[key for key, _ in chance.sample(words, 20)], position__lte=3
    )
    synsets += proposed.exclude(synset=None).values_list("synset", "target")
    entries = list(Entry.objects.of(project.wordnet_id).values_list("pk", "lemma"))
    while True:
        (word, lemma), (synset, uid), (entry, known) = map(chance.choice, (words, synsets, entries))
        keys = {"word": word, "synset": synset, "entry": entry, "page": chance.randint(1, 20)}
        yield keys | {
            "lemma": quote(lemma),
            "uid": quote(uid),
            "start": quote(known[: chance.randint(2, 6)]),
        }


def signed_in(url: str) -> httpx.Client:
    from django.contrib.auth.models import User
    from django.test import Client

    from wordnet_app.accounts.credentials import issue_token

    (browser := Client()).force_login(
        user := User.objects.get_or_create(username="timed", is_superuser=True)[0]
    )
    headers = {"Authorization": f"Bearer {issue_token(user, 'timed')}"}
    cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
    return httpx.Client(
        base_url=url, cookies=cookies, headers=headers, timeout=300, trust_env=False
    )


def deciding(client: httpx.Client, review: str, meanwhile: Callable[[], None]) -> None:
    """Accept each card's first place. `meanwhile` sees a project that has decisions."""
    answer = client.get(review)
    tally = lxml.html.fromstring(answer.text).xpath("//*[@id='tally']/b")[0].text
    times = min(5 * TIMES, int(tally.replace(",", "")) // 2)

    def next_card() -> httpx.Response:
        return client.get(review, headers=HTMX)

    def accept() -> httpx.Response:
        nonlocal answer
        card = lxml.html.fromstring(next_card().text)
        inputs = card.xpath("//input[@form='verdict'] | //form[@id='verdict']/input")
        fields = {one.name: one.value for one in inputs if one.value is not None}
        answer = client.post(review, data=fields | {"action": "accept"}, headers=HTMX)
        if answer.status_code == 422:  # the wordnet as it now is forbids that place
            answer = client.post(review, data=fields | {"action": "skip"}, headers=HTMX)
        return answer

    def undo() -> httpx.Response:
        nonlocal answer
        page = lxml.html.fromstring(answer.text)
        fields = {one.name: one.value for one in page.xpath("//form[@id='recent']/input")}
        fields["change"] = page.xpath("//button[@name='change']/@value")[0]
        answer = client.post(review + "undo/", data=fields, headers=HTMX)
        return answer

    report("a decision", accept, times)
    report("the next card, fetched ahead", next_card)
    meanwhile()
    report("undo, with its card", undo, times // 2)
    while 'name="change"' in answer.text:
        undo()


def main(slug: str, wanted: str = "") -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexreview.settings"
    django.setup()
    print("| milliseconds | first | median | 95th percentile |\n" + "| --- " * 4 + "|")
    with serving() as url, signed_in(url) as client:
        subject = subjects(slug)
        next(subject)

        def reading() -> None:
            pages = {page: f"/p/{slug}/{page}" for page in [*SCREENS.split(", "), *LOOK_UPS]} | {
                "projects": "/"
            }
            calls = {f"API {call}": f"/api/v1/projects/{slug}/{call}" for call in API_CALLS}
            for name, path in (pages | calls).items():
                if wanted in name:
                    report(name, lambda path=path: client.get(path.format(**next(subject))))

        deciding(client, f"/p/{slug}/review/", reading)


if __name__ == "__main__":
    main(*sys.argv[1:])
