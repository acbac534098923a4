from itertools import product

import pytest
import schemathesis
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import Client
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from lexreview.wsgi import application
from tests.building import add_card, finish_jobs
from tests.busy_project import fill
from wordnet_app.accounts import throttling
from wordnet_app.accounts.credentials import issue_token

ROOT = "/api/v1/projects/demo"


class Script:
    def __init__(self, user):
        self.client = Client(
            headers={"Authorization": f"Bearer {issue_token(user, 'test')}"},
            enforce_csrf_checks=True,
        )

    def get(self, path, **query):
        return self.client.get(ROOT + path, query)

    def post(self, path, **body):
        return self.client.post(ROOT + path, body, content_type="application/json")

    def decide(self, lemma, verdict, relation="", synset="", **more):
        decision = {
            "lemma": lemma,
            "pos": "n",
            "verdict": verdict,
            "relation": relation,
            "synset": synset,
        }
        return self.post("/decisions", decisions=[decision | more])


def test_only_a_token_opens_the_api_and_a_token_opens_no_page(client_of, project, owner):
    assert client_of(owner).get("/api/v1/projects").status_code == 401
    assert (
        Client(headers={"Authorization": "Bearer guess"}).get("/api/v1/projects").status_code == 401
    )
    script = Script(owner).client
    assert script.get("/api/v1/projects").json() == [
        {"slug": "demo", "name": "Demo", "language": "en", "role": "owner"}
    ]
    assert script.get("/p/demo/").status_code == 302
    assert script.get("/api/v1/nothing").json()["detail"]


def test_words_and_synsets_are_looked_up(viewer, synsets):
    script = Script(viewer)
    vessel, dog = script.get("/words", lemma=["VESSEL", "dóg", "absent"]).json()
    assert (vessel["synsets"][0]["lemmas"], dog["synsets"][0]["gloss"]) == (
        ["boat", "vessel"],
        "an animal that barks",
    )
    boat = script.get("/synset", id=vessel["synsets"][0]["id"]).json()
    assert [other["lemmas"] for other in boat["hypernyms"] + boat["hyponyms"]] == [
        ["entity"],
        ["canoe"],
        ["ferry"],
    ]


def test_a_script_adds_text_proposes_decides_and_exports(owner, synsets):
    script = Script(owner)
    parts = ["canoe ferry kayak boat", "crossed left reached passed", "lake river harbour island"]
    text = "\n".join("A {} {} the {}.".format(*words) for words in product(*map(str.split, parts)))
    added = script.client.post(
        f"{ROOT}/corpora", {"files": SimpleUploadedFile("lake.txt", text.encode())}
    )
    assert (added.status_code, added.json()["state"]) == (202, "queued")
    run = script.post("/runs", method="paper", words=[{"lemma": "kayak", "pos": "n"}]).json()
    finish_jobs()
    assert script.get("/corpora").json()[0]["name"] == "lake.txt"
    run = script.get(f"/jobs/{run['id']}").json()
    assert (run["error"], run["state"]) == ("", "done")
    assert (
        script.decide("kayak", "accept", "hypernym", synsets["canoe"].uid).json()["recorded"] == 1
    )
    export = script.post("/exports").json()
    finish_jobs()
    assert script.get(f"/jobs/{export['id']}").json()["download"] == "demo.xml"
    assert b'writtenForm="kayak"' in script.get(f"/jobs/{export['id']}/download").getvalue()


def test_proposals_come_in_queue_order_until_they_are_decided(project, reviewer, synsets):
    add_card(
        project, "kayak", ("hypernym", synsets["canoe"], 0.7), ("synonym", synsets["ferry"], 0.1)
    )
    add_card(project, "cod", ("hypernym", synsets["fish"], 0.9))
    script = Script(reviewer)

    def listed(**query):
        return [
            (item["lemma"], item["confidence"])
            for item in script.get("/proposals", **query).json()["items"]
        ]

    assert listed() == [("kayak", 0.7), ("kayak", 0.1), ("cod", 0.9)]
    assert listed(min_confidence=0.5, offset=1) == listed(lemma="Cod") == [("cod", 0.9)]
    change = script.decide("kayak", "accept", "hypernym", synsets["canoe"].uid).json()["change"]
    assert listed() == [("cod", 0.9)]
    assert project.decisions.get().in_bulk
    script.post(f"/changes/{change}/revert")
    assert len(listed()) == 3


def test_a_repeat_changes_nothing_and_a_conflict_is_told(project, owner, reviewer, synsets):
    first, second, canoe, fish = (
        Script(owner),
        Script(reviewer),
        synsets["canoe"].uid,
        synsets["fish"].uid,
    )
    first.decide("kayak", "accept", "hypernym", canoe)
    assert first.decide("kayak", "accept", "hypernym", canoe).json() == {
        "change": None,
        "recorded": 0,
        "repeated": 1,
    }
    told = second.decide("kayak", "accept", "hypernym", fish)
    assert (told.status_code, "owner has already placed" in told.json()["detail"]) == (409, True)
    assert (
        second.decide("kayak", "accept", "hypernym", fish, another_sense=True).json()["recorded"]
        == 1
    )


def test_decisions_are_recorded_all_or_none(project, reviewer, synsets):
    good = {
        "lemma": "cod",
        "pos": "n",
        "verdict": "accept",
        "relation": "hypernym",
        "synset": synsets["fish"].uid,
    }
    for bad, status in (
        ({"lemma": "eel", "synset": "absent"}, 409),
        ({"synsett": "x"}, 422),
        ({"lemma": "\0"}, 422),
    ):
        assert (
            Script(reviewer).post("/decisions", decisions=[good, good | bad]).status_code == status
        )
    assert (project.changes.count(), project.candidates.count()) == (0, 0)


def test_a_script_past_the_rate_is_told_when_to_go_on(project, owner, monkeypatch):
    cache.clear()
    monkeypatch.setattr(throttling, "REQUESTS_A_MINUTE", 2)
    monkeypatch.setattr(throttling, "ANONYMOUS_REQUESTS_A_MINUTE", 1)
    monkeypatch.setattr(throttling, "time", lambda: 50)
    *allowed, refused = (Script(owner).get("/corpora") for _ in range(3))
    assert [response.status_code for response in allowed] == [200, 200]
    assert (refused.status_code, refused["Retry-After"], list(refused.json())) == (
        429,
        "10",
        ["detail"],
    )


@pytest.fixture
def kept_connection():
    """As Django's test client does: the application would close the connection that holds this
    test's rows.
    """
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_generated_requests_get_only_the_answers_that_are_described(
    project, owner, kept_connection
):
    fill(project, owner)
    headers = {"Authorization": f"Bearer {issue_token(owner, 'test')}"}
    described = [
        not_a_server_error,
        checks.status_code_conformance,
        checks.response_schema_conformance,
    ]
    operations = list(
        schemathesis.openapi.from_wsgi("/api/openapi.json", application).get_all_operations()
    )
    assert len(operations) > 10
    for operation in (result.ok() for result in operations):

        @settings(max_examples=4, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy())
        def conforms(case):
            if "slug" in (case.path_parameters or {}):
                case.path_parameters["slug"] = "demo"
            case.call_and_validate(headers=headers, checks=described)

        conforms()
