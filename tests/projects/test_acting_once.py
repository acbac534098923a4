"""Forms lose nothing and act once."""

import time
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import lxml.html
from django.core.cache import caches
from django.db import connection
from django.urls import reverse

from tests.building import finish_jobs
from tests.conftest import member
from tests.exchange.test_archives import altered
from wordnet_app.exchange.archives import saving
from wordnet_app.models import Project, Role
from wordnet_app.projects import projects

SETTINGS = "/p/demo/settings/"


def form_in(page, field):
    """What a browser would send of the form that has this field."""
    forms = lxml.html.fromstring(page.text).forms
    fields = next(form.fields for form in forms if field in form.fields)
    return {name: (value or "").strip() for name, value in fields.items()}


def test_a_double_click_acts_once_and_gets_the_first_answer(
    transactional_db, client_of, owner, monkeypatch
):
    def slowly(*arguments):
        time.sleep(0.05)  # so that the clicks most likely overlap; it holds if they do not
        return projects.create_project(*arguments)

    def click(client):
        url = client.post("/", sent).url
        connection.close()
        return url

    monkeypatch.setattr("wordnet_app.home.views.projects.create_project", slowly)
    client = client_of(owner)
    sent = form_in(client.get("/"), "language") | {"name": "Boats", "language": "nb"}
    with ThreadPoolExecutor() as clicks:
        assert set(clicks.map(click, [client, copy(client)])) == {"/p/boats/"}
    client.post("/", sent | {"name": "Fish"})
    client.post("/", form_in(client.get("/"), "language") | {"name": "Boats", "language": "nb"})
    assert sorted(Project.objects.values_list("slug", flat=True)) == ["boats", "boats-2", "fish"]


def test_a_reload_makes_no_second_token(client_of, owner):
    client = client_of(owner)
    sent = form_in(client.get("/account/"), "name") | {"name": "script"}
    address = reverse("new_token")
    assert client.post(address, sent).text == client.post(address, sent).text
    caches["answers"].clear()  # time passes
    assert client.post(address, sent, headers={"Referer": "/account/"}).url == "/account/"
    assert owner.tokens.count() == 1


def test_two_owners_keep_each_others_settings(client_of, project, owner):
    ours, theirs = client_of(owner), client_of(member(project, "second", Role.OWNER))
    our_page, their_page = (form_in(client.get(SETTINGS), "label") for client in (ours, theirs))
    theirs.post(SETTINGS, their_page | {"name": "Boats", "license": "CC0", "version": "2"})
    warned = ours.post(SETTINGS, our_page | {"email": "a@example.org", "version": "3"})
    assert "Someone has just made this “2”" in warned.text
    assert ours.post(SETTINGS, form_in(warned, "label")).status_code == 302
    project.refresh_from_db()
    lexicon = project.wordnet.lexicon
    saved = project.name, lexicon.license, lexicon.email, lexicon.version
    assert saved == ("Boats", "CC0", "a@example.org", "3")


def test_a_failed_restore_says_why_and_leaves_no_project(client_of, project, owner, tmp_path):
    saving.save(project, path := tmp_path / "saved.zip")
    altered(path, lambda members: members["lexicon"].pop())
    client = client_of(owner)
    with path.open("rb") as file:
        page = client.post("/restore/", {"archive": file}).url
    finish_jobs()
    assert "damaged" in client.get(page).text
    assert "“Demo” was not restored" in client.get("/").text
    assert list(Project.objects.all()) == [project]
