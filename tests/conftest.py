"""One cast for every test: a project with its owner, a reviewer and a viewer, and an outsider."""

import os

import pytest
from django.contrib.auth.models import User
from django.test import Client
from hypothesis import settings

from tests.building import PASSWORD, add_synsets
from tests.processes import Machine
from wordnet_app.models import Role
from wordnet_app.projects.projects import create_project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def member(project, name, role):
    user = User.objects.create_user(name, password=PASSWORD)
    project.memberships.create(user=user, role=role)
    return user


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner", password=PASSWORD)


@pytest.fixture
def project(owner):
    """An empty English wordnet."""
    return create_project("demo", "en", owner, "Demo")


@pytest.fixture
def reviewer(project):
    return member(project, "reviewer", Role.REVIEWER)


@pytest.fixture
def viewer(project):
    return member(project, "viewer", Role.VIEWER)


@pytest.fixture
def outsider(db):
    user = User.objects.create_user("outsider", password=PASSWORD)
    create_project("other", "nb", user)
    return user


@pytest.fixture
def synsets(project):
    """Fills the project with a few boats and animals, as if imported. Keyed by first lemma."""
    return add_synsets(
        project,
        [
            ("entity", None, "whatever there is"),
            ("boat, vessel", "entity", "a craft for travel on water"),
            ("canoe", "boat", "a light boat, pointed at both ends"),
            ("dugout", "canoe", "a canoe made of one log"),
            ("ferry", "boat", "a boat that carries people across"),
            ("animal", "entity", "a living thing that moves"),
            ("fish", "animal", "an animal that lives in water"),
            ("dog, hound", "animal", "an animal that barks"),
        ],
    )


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def machine(transactional_db):
    """Starts real processes on this test's database, and kills what is left of them afterwards."""
    with Machine() as machine:
        yield machine


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI lacks only others' data and other systems, so there any other skip is a failure."""
    report = yield
    if (
        report.skipped
        and os.environ.get("LEXREVIEW_TESTS_MAY_NOT_SKIP")
        and "../shared/" not in str(report.longrepr)
        and "only Windows" not in str(report.longrepr)
    ):
        report.outcome = "failed"
    return report


def pytest_make_parametrize_id(val, argname):
    """Bytes are numbered: compressed ones hold the time, and workers must agree on tests' names."""
    return argname if isinstance(val, bytes) else None
