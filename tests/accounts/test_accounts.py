import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from tests.building import PASSWORD
from wordnet_app.accounts import credentials, throttling
from wordnet_app.models import Project, Role
from wordnet_app.models.team import ApiToken, PasswordAttempt, PasswordReset

NEW = "a longer new phrase"
NEW_TWICE = {"new_password1": NEW, "new_password2": NEW}


def sign_in(name, password, address="127.0.0.1"):
    return (
        Client()
        .post("/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address)
        .status_code
    )


def reset_link(client, user):
    response = client.post(f"/accounts/{user.pk}/reset/")
    return re.search(r"/reset/\w+/", response.text)[0] if response.status_code == 200 else None


def test_the_first_account_is_an_administrator_and_its_link_works_once(client, db):
    link = f"/welcome/{credentials.first_account_token()}/"
    assert client.get("/welcome/guess/").status_code == 404
    client.post(link, {"username": "first", "password1": NEW, "password2": NEW})
    assert User.objects.get().is_superuser
    assert Client().get(link).status_code == 404


def test_an_owner_resets_a_members_password_once_and_old_ways_in_close(client_of, owner, reviewer):
    session, token = client_of(reviewer), credentials.issue_token(reviewer, "script")
    link = reset_link(client_of(owner), reviewer)
    assert Client().post(link, NEW_TWICE).status_code == 302
    assert (sign_in("reviewer", PASSWORD), sign_in("reviewer", NEW)) == (200, 302)
    assert session.get("/account/").status_code == 302
    assert credentials.holder_of(token) is None
    assert Client().post(link, NEW_TWICE).status_code == 404


def test_a_reset_ends_a_lockout(client_of, owner, reviewer):
    for _ in range(throttling.GUESSES["both"]):
        sign_in("reviewer", "a guess")
    assert sign_in("reviewer", PASSWORD) == 429
    Client().post(reset_link(client_of(owner), reviewer), NEW_TWICE)
    assert sign_in("reviewer", NEW) == 302


def test_an_owner_cannot_reset_an_account_with_rights_elsewhere(
    client_of, project, owner, reviewer, viewer, outsider
):
    assert reset_link(client_of(owner), outsider) is None
    project.memberships.create(user=outsider, role=Role.VIEWER)
    assert reset_link(client_of(owner), outsider) is None
    assert reset_link(client_of(reviewer), viewer) is None
    User.objects.filter(pk=viewer.pk).update(is_superuser=True)
    assert reset_link(client_of(owner), viewer) is None
    assert reset_link(client_of(viewer), outsider)


@pytest.mark.parametrize(
    "event", ["joins elsewhere", "is promoted", "issuer demoted", "time passes", "second link"]
)
def test_a_reset_link_dies_with_the_right_to_make_it(client_of, owner, reviewer, outsider, event):
    link = reset_link(client_of(owner), reviewer)
    {
        "joins elsewhere": lambda: reviewer.memberships.create(
            project=Project.objects.get(slug="other"), role=1
        ),
        "is promoted": lambda: User.objects.filter(pk=reviewer.pk).update(is_superuser=True),
        "issuer demoted": lambda: owner.memberships.update(role=Role.REVIEWER),
        "time passes": lambda: PasswordReset.objects.update(expires=timezone.now()),
        "second link": lambda: reset_link(client_of(owner), reviewer),
    }[event]()
    assert Client().post(link, NEW_TWICE).status_code == 404
    assert sign_in("reviewer", PASSWORD) == 302


def test_changing_a_password_needs_the_old_one_and_keeps_only_this_session(client_of, owner):
    here, elsewhere = client_of(owner), client_of(owner)
    assert here.post("/account/", {"old_password": "wrong", **NEW_TWICE}).status_code == 200
    assert here.post("/account/", {"old_password": PASSWORD, **NEW_TWICE}).status_code == 302
    assert (here.get("/account/").status_code, elsewhere.get("/account/").status_code) == (200, 302)


def test_ten_wrong_passwords_stop_that_address_for_a_while(owner):
    assert [sign_in("owner", "wrong") for _ in range(11)] == [200] * 10 + [429]
    cache.clear()  # as another process would see it
    assert sign_in("owner", "") == 200
    assert sign_in("owner", PASSWORD) == 429
    assert sign_in("owner", PASSWORD, "192.0.2.7") == 302
    PasswordAttempt.objects.update(made=timezone.now() - timedelta(minutes=16))
    assert sign_in("owner", PASSWORD) == 302


def test_guesses_spread_over_addresses_or_names_are_stopped_too(owner, reviewer):
    for n in range(100):
        throttling.count_attempt("owner", f"192.0.2.{n}")
        throttling.count_attempt(f"name{n}", "198.51.100.1")
    assert (sign_in("owner", PASSWORD), sign_in("reviewer", PASSWORD, "198.51.100.1")) == (429, 429)
    assert sign_in("reviewer", PASSWORD) == 302


def test_the_old_password_cannot_be_guessed_from_an_open_session(client_of, owner):
    client = client_of(owner)
    assert [
        client.post("/account/", {"old_password": "x", **NEW_TWICE}).status_code for _ in range(11)
    ][-1] == 429


def test_past_the_request_rate_only_that_account_is_told_to_wait(
    client_of, owner, reviewer, monkeypatch
):
    monkeypatch.setattr(throttling, "REQUESTS_A_MINUTE", 2)
    monkeypatch.setattr(throttling, "time", lambda: 45)
    client = client_of(owner)
    responses = [client.get("/account/") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert responses[-1]["Retry-After"] == "15"
    assert client_of(reviewer).get("/account/").status_code == 200


def test_a_token_is_shown_once_kept_as_a_digest_and_revoked_only_by_its_holder(
    client_of, owner, reviewer
):
    client = client_of(owner)
    secret = re.search(
        r'id="secret" readonly value="(\w+)"', client.post("/account/tokens/", {"name": "s"}).text
    )[1]
    assert credentials.holder_of(secret) == owner
    assert secret not in client.get("/account/").text + str(ApiToken.objects.values().get())
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert client_of(reviewer).post(revoke).status_code == 404
    client.post(revoke)
    assert credentials.holder_of(secret) is None
