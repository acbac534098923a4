"""Who can reach what. The routes are found, and roles.txt says what each of them should ask."""

import gzip
import re
from itertools import product
from pathlib import Path

import pytest
from django.test import Client

from tests.building import finish_jobs
from tests.busy_project import fill
from tests.walking import Request, crawl, rolled_back, routes
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.db.sequences import reserve
from wordnet_app.exchange.archives.saving import start_saving
from wordnet_app.exchange.archives.tables import LEFT_OUT, columns_of, rows_of, tables
from wordnet_app.history.changes import changing
from wordnet_app.models import Entry, Project, Role, Synset
from wordnet_app.models.lexicon import Row
from wordnet_app.projects.projects import create_project, describe_lexicon
from wordnet_app.releases.releases import set_public, start_release
from wordnet_app.review.opinions.asking import set_share
from wordnet_app.wordnet.editing.passages import add_example

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
PUBLIC = {
    "sign_in",
    "sign_out",
    "first_account",
    "join",
    "reset_password",
    "healthz",
    "openapi",
    "api",
}
PAGES = [route for route in routes() if route.pattern.startswith("/p/")]
API = [route for route in routes("wordnet_app.api.root", "/api/v1/") if "slug" in route.pattern]
FOR_STRANGERS = [route for route in routes() if route.pattern.startswith("/public/")]
SECRET = "zqsecret"
# The table is for one's own job, batch or comment. A colleague's, as here, is for owners.
ONES_OWN = {
    "/batches/<int:id>",
    "/batches/<int:id>/remove",
    "/candidates/batches/<int:pk>/",
    "/jobs/<int:pk>/answer/",
    "/jobs/<int:pk>/cancel/",
    "/jobs/<int:pk>/download/",
    "/jobs/<int:id>/cancel",
    "/jobs/<int:id>/download",
    "/team/comments/<int:pk>/remove/",
}


def read_roles(name):
    """By address, the least role for each method."""
    table = {}
    for line in (Path(__file__).parent / name).read_text().splitlines():
        if line.startswith("/"):
            address, get, post = line.split()
            roles = {"GET": get, "POST": post}
            table[address] = {key: Role[role.upper()] for key, role in roles.items() if role != "-"}
    return table


ROLES = read_roles("roles.txt") | read_roles("api_roles.txt")


def address_of(route):
    return route.pattern.partition("slug>")[2]


def least_role(route, method):
    role = ROLES[address_of(route)].get("GET" if method == "HEAD" else method)
    return Role.OWNER if role and address_of(route) in ONES_OWN else role


def rows_in(project):
    saved = {
        table: [row for rows in rows_of(table, project) for row in rows.values()]
        for table in tables()
    }
    others = {
        table: list(table.objects.filter(project=project).order_by("pk").values())
        for table in LEFT_OUT
    }
    return saved | others | {Project: list(Project.objects.filter(pk=project.pk).values())}


def busy(slug, owner, colleague, mark):
    """Its tables all start at one key, so that a few keys of its own stand for all its rows."""
    last = {
        table: reserve(table, 1)[0]
        for table in [*tables(), *LEFT_OUT]
        if not issubclass(table, Row)
    }
    start = max(1000, *last.values()) + 100
    for table, key in last.items():
        reserve(table, start - key)
    project = create_project(slug, "en", colleague, mark("name"))
    project.memberships.create(user=owner, role=Role.OWNER)
    set_share(fill(project, colleague, mark), 1)
    start_saving(project, colleague, with_corpora=True)
    finish_jobs()
    return project


def keys_in(project):
    return sorted(
        {rows[0]["id"] for table, rows in rows_in(project).items() if rows and table is not Project}
    )


@pytest.fixture
def private(owner, django_user_model):
    return busy(
        "private",
        owner,
        django_user_model.objects.create_user(SECRET),
        lambda words: f"{words} {SECRET}",
    )


def script(user):
    return Client(headers={"Authorization": f"Bearer {issue_token(user, 'test')}"})


@pytest.mark.parametrize("is_public", [False, True])
def test_a_stranger_is_sent_to_sign_in_from_everywhere(client, private, is_public):
    keys = [private.jobs.get().pk]
    set_public(private, None, is_public)
    for route in routes():
        if is_public and route in FOR_STRANGERS:
            continue
        for method in METHODS if route.name not in PUBLIC else ():
            response = client.generic(method, route.paths("private", keys)[0])
            assert (response.status_code, response["Location"][:9]) == (302, "/sign-in/"), (
                method,
                route,
            )
    for route in API:
        statuses = {
            client.generic(method, route.paths("private", keys)[0]).status_code
            for method in METHODS
        }
        assert statuses == {401, 405}, route


def test_a_public_project_shows_a_stranger_its_wordnet_and_nothing_else(
    client, owner, django_user_model
):
    """Every word that is not the wordnet's own is marked."""
    own = ("entity", "boat", "canoe", "fish", "kayak", "Boats", "name", "a closed canoe")

    def mark(words):
        return words if words.removeprefix("any ") in own else f"{words} {SECRET}"

    colleague = django_user_model.objects.create_user(SECRET)
    project = busy("open", owner, colleague, mark)
    with changing(project, colleague, "synset:edit", reason=SECRET) as editor:
        kayak = Synset.objects.get(wordnet=project.wordnet_id, senses__entry__lemma="kayak")
        add_example(editor, kayak, "She rolled the kayak.", source=mark("news"))
    start_release(project, colleague, "2")
    finish_jobs()
    set_public(project, colleague, True)
    before = rows_in(project)

    starts = [route.paths("open")[0] for route in FOR_STRANGERS]
    starts += [f"/public/open/?q={word}" for word in ("kayak", "raft", "teh", "cod", "ferry")]
    starts += [f"/public/open/word/{word}" for word in ("kayak", "boat", "raft")]
    for synset in Synset.objects.of(project.wordnet_id):
        starts.append(f"/public/open/synset/{synset.uid}")
    for release in project.releases.all():
        starts += [f"/public/open/releases/{release.version}/{name}" for name in release.paths]
    pages, posts = crawl(client, ["/public/open/"])
    assert {request.kind[1] for request in pages} == {one.pattern[1:] for one in FOR_STRANGERS}
    assert posts == []
    seen = b""
    for url in [*starts, *(request.url for request in pages)]:
        response = client.get(url)
        assert response.status_code in (200, 404), url
        assert not response.cookies, url
        content = response.getvalue()
        content = gzip.decompress(content) if url.endswith(".gz") else content
        assert SECRET.encode() not in content, url
        assert client.post(url).status_code == 405
        seen += content
    assert b"She rolled the kayak." in seen
    assert rows_in(project) == before

    set_public(project, colleague, False)
    assert {client.get(url).status_code for url in starts} == {302}


def test_to_an_outsider_a_private_project_has_no_public_pages(client_of, private, outsider):
    client = client_of(outsider)
    for route in FOR_STRANGERS:
        response = client.get(route.paths("private")[0])
        assert (response.status_code, SECRET in response.text) == (404, False), route


def test_every_route_of_a_project_is_in_the_table():
    assert set(map(address_of, PAGES + API)) == set(ROLES)


@pytest.mark.parametrize("role", [None, Role.VIEWER, Role.REVIEWER])
def test_each_page_turns_away_just_those_below_its_role(client_of, private, outsider, role):
    if role:
        private.memberships.create(user=outsider, role=role)
    client, before, job = client_of(outsider), rows_in(private), private.jobs.get()
    for route, method in product(PAGES, METHODS):
        least, path = least_role(route, method), route.paths("private", [job.pk])[0]
        if not (role and least and role >= least):
            response = client.generic(method, path)
            refusal = 403 if role else 404
            assert response.status_code == (refusal if least else 405), (method, route)
            assert role or SECRET not in response.text
        elif role == least and method != "HEAD":
            with rolled_back():
                assert client.generic(method, path).status_code not in (403, 405), (method, route)
    assert rows_in(private) == before


def test_the_api_keeps_the_same_roles(private, outsider, owner):
    job, client = private.jobs.get(), script(outsider)
    bodies = {"record_decisions": {"decisions": [{"lemma": "a", "pos": "n", "verdict": "junk"}]}}
    bodies["list_batches"] = bodies["make_batch"] = {"name": "more"}
    bodies["set_link"] = {"synset": Synset.objects.of(private.wordnet_id)[0].uid, "concept": None}
    bodies["list_releases"] = bodies["make_release"] = {"version": "2"}
    bodies["read_public"] = bodies["set_public"] = {"public": False}
    bodies["place_words"] = {"words": [{"lemma": "a"}]}
    uploads = ("corpora", "dictionaries", "updates")

    def answered(client):
        statuses = {}
        for route in API:
            path = route.paths("private", [job.pk + (route.name == "revert_change")])[0]
            path = path.replace("/files/x", "/files/CITATION.cff")
            with rolled_back(), open(__file__, "rb") as file:  # noqa: PTH123
                body = {"data": bodies.get(route.name, {}), "content_type": "application/json"}
                post = client.post(
                    path,
                    **({"data": {"files": file}} if path.endswith(uploads) else body),
                )
                get = client.get(
                    path, {"lemma": "a", "id": Synset.objects.of(private.wordnet_id)[0].uid}
                )
            statuses |= {
                ("POST", route): post.status_code,
                ("GET", route): get.status_code,
            }
        return {call: status for call, status in statuses.items() if status != 405}

    assert not {403, 404} & set(answered(script(owner)).values())
    assert {call: status for call, status in answered(client).items() if status != 404} == {}
    for role in (Role.VIEWER, Role.REVIEWER):
        private.memberships.update_or_create(user=outsider, defaults={"role": role})
        for (method, route), status in answered(client).items():
            assert (status == 403) == (role < least_role(route, method)), (role, method, route)


def test_no_door_lets_a_reviewer_undo_what_only_an_owner_may_do(client_of, project, reviewer):
    describe_lexicon(project, reviewer, {}, label="Named while an owner")
    key, browser = project.changes.get().pk, client_of(reviewer)
    answers = [
        browser.post(f"/p/demo/history/{key}/undo/"),
        browser.post("/p/demo/review/undo/", {"change": key}),
        script(reviewer).post(f"/api/v1/projects/demo/changes/{key}/revert"),
    ]
    assert [answer.status_code for answer in answers] == [403] * 3


def test_no_row_of_one_project_is_reached_through_anothers_address(
    client_of, private, outsider, django_user_model
):
    own = busy(
        "own", outsider, django_user_model.objects.create_user("colleague"), lambda words: words
    )
    client, api, before = client_of(outsider), script(outsider), rows_in(private)
    for route in (route for route in PAGES + API if "<int:" in route.pattern):
        for path in route.paths("own", keys_in(private)):
            for method in ("GET", "POST"):
                response = (api if route in API else client).generic(method, path)
                assert response.status_code in (404, 405), (method, path)

    # Keys also travel in queries and forms: in each request on offer, swap one for its twin.
    twins = {
        str(ours[column]): str(theirs[column])
        for table, rows in rows_in(own).items()
        for ours, theirs in zip(rows, before[table], strict=True)
        for column in (
            ["id", "uid"] if table in (Entry, Synset) else ["id"] * (table is not Project)
        )
    }
    pages, posts = crawl(client, ["/p/own/", *(route.paths("own")[0] for route in PAGES)])
    swapped = [twin for request in [*pages, *posts] for twin in with_one_swapped(request, twins)]
    assert len(swapped) > 20
    for request in swapped:
        with rolled_back():
            response = request.send(client)
            assert SECRET.encode() not in response.getvalue(), request
            if request.method == "POST":
                assert rows_in(private) == before, request
                assert not points_into(rows_in(own), before), request


def with_one_swapped(request, twins):
    path, mark, query = request.url.partition("?")
    for key in twins.keys() & set(
        re.findall(r"[\w-]+", f"{query} {request.body}".replace("%20", " "))
    ):
        query_then, body = (re.sub(rf"{key}\b", twins[key], part) for part in (query, request.body))
        yield Request(request.method, path + mark + query_then, body, request.htmx)


def points_into(ours, theirs):
    keys = {table: {row["id"] for row in rows} for table, rows in theirs.items()}
    return any(
        row[name] in keys.get(field.related_model, ())
        for table, rows in ours.items()
        for name, field in columns_of(table).items()
        for row in rows
        if field.is_relation
    )
