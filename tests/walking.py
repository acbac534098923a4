"""Every route that the URL resolver has, and every request that the pages offer."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import lxml.html
from django.db import transaction
from django.urls import get_resolver, resolve

PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
PAGES_OF_A_KIND = 2


class Route(NamedTuple):
    pattern: str
    name: str
    view: object

    def paths(self, slug, keys=(1,)):
        """One for each choice of its numbers from `keys`."""
        choices = [
            [slug] if name == "slug" else keys if kind == "int" else ["x"]
            for kind, name in PARAMETER.findall(self.pattern)
        ]
        return [PARAMETER.sub("{}", self.pattern).format(*values) for values in product(*choices)]


class Request(NamedTuple):
    method: str
    url: str
    body: str = ""
    htmx: bool = False

    def send(self, client):
        headers = {"HX-Request": "true"} if self.htmx else {}
        return client.generic(
            self.method, self.url, self.body, "application/x-www-form-urlencoded", headers=headers
        )

    @property
    def kind(self):
        url = urlsplit(self.url)
        names = frozenset(name for name, _ in parse_qsl(url.query) + parse_qsl(self.body))
        return self.method, resolve(url.path).route, names, self.htmx


def routes(urlconf=None, prefix="/"):
    def below(patterns, prefix):
        for one in patterns:
            if hasattr(one, "url_patterns"):
                yield from below(one.url_patterns, prefix + str(one.pattern))
            else:
                yield Route(prefix + str(one.pattern), one.name, one.callback)

    return list(below(get_resolver(urlconf).url_patterns, prefix))


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def crawl(client, starts):
    """The response to each GET, and the POSTs that were offered and not sent."""
    waiting, pages, posts, kinds = [Request("GET", start) for start in starts], {}, set(), Counter()
    for request in waiting:
        if request in pages or request in posts or kinds[request.kind] >= PAGES_OF_A_KIND:
            continue
        if request.method == "POST":
            posts.add(request)
            kinds[request.kind] += 1
            continue
        pages[request] = response = request.send(client)
        kinds[request.kind] += response.status_code != 404
        if response.status_code == 302:
            waiting.append(Request("GET", response.url))
        elif (page := html_of(response)) is not None:
            waiting += [
                one for one in _offered(page, request.url) if re.match("/(?!static/)", one.url)
            ]
    return pages, sorted(posts)


def html_of(response):
    if (
        not response.streaming
        and response.get("Content-Type", "").startswith("text/html")
        and response.text.strip()
    ):
        return lxml.html.document_fromstring(response.text)
    return None


def _offered(page, here):
    def request(method, url, fields, htmx):
        url, encoded = urljoin(here, url.strip()).partition("#")[0], urlencode(fields)
        if method == "POST":
            return Request(method, url, encoded, htmx)
        return Request(
            method, url + ("&" if "?" in url else "?") * bool(fields) + encoded, "", htmx
        )

    for link in page.xpath("//a[@href]"):
        yield request("GET", link.get("href"), [], False)
    for element in page.xpath("//*[@hx-get or @hx-post][not(self::form)]"):
        method = "POST" if element.get("hx-post") else "GET"
        yield request(method, element.get(f"hx-{method.lower()}"), _fields([element]), True)
    for form in page.forms:
        members = [*form.iterdescendants(), *page.xpath("//*[@form=$id]", id=form.get("id", ""))]
        method, htmx = (
            "POST" if form.get("hx-post") else form.method,
            bool(form.get("hx-post") or form.get("hx-get")),
        )
        for button in [one for one in members if one.tag == "button"] or [form]:
            url = (
                button.get("formaction")
                or form.get("hx-post")
                or form.get("hx-get")
                or form.get("action", "")
            )
            pressed = [(button.get("name"), button.get("value", ""))] * bool(button.get("name"))
            yield request(method, url, _fields(members) + pressed, htmx)


def _fields(elements):
    """Every box is ticked, and an empty search has something typed in it."""
    named = (
        one for one in elements if one.tag in ("input", "select", "textarea") and one.get("name")
    )
    return [
        (
            one.name,
            one.get("value")
            or (one.tag == "select" and one.value)
            or "boat" * (one.get("type") == "search"),
        )
        for one in named
        if one.name != "csrfmiddlewaretoken" and one.get("type") != "file"
    ]
