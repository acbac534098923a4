import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from pipeline.errors import InputError
from tests.building import PASSWORD
from wordnet_app.models import Role
from wordnet_app.projects import team

NEWCOMER = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}


def roles(project):
    return dict(project.memberships.values_list("user__username", "role"))


@pytest.fixture
def link(client_of, project, owner):
    return re.search(
        r"/join/\w+/", client_of(owner).post("/p/demo/team/", {"role": Role.REVIEWER}).text
    )[0]


def test_an_invitation_makes_one_account_with_its_role(project, link):
    newcomer = Client()
    assert "Demo" in newcomer.get(link).text
    assert newcomer.post(link, NEWCOMER).url == "/p/demo/"
    assert newcomer.get("/p/demo/team/").status_code == 200
    assert Client().post(link, NEWCOMER | {"username": "second"}).status_code == 404
    assert roles(project) == {"owner": Role.OWNER, "newcomer": Role.REVIEWER}


def test_of_two_who_open_a_link_together_the_second_gets_no_account(project, owner):
    token = team.invite(project, owner, Role.VIEWER)
    first, second = team.open_invitation(token), team.open_invitation(token)
    team.join(first, User(username="first"))
    with pytest.raises(InputError, match="has been used"):
        team.join(second, User(username="second"))
    assert not User.objects.filter(username="second").exists()


def test_an_owner_who_tries_the_link_keeps_the_role_and_leaves_it_for_its_user(
    client_of, project, owner, outsider, link
):
    client_of(owner).post(link)
    client_of(outsider).get(link)
    assert roles(project) == {"owner": Role.OWNER}
    client_of(outsider).post(link)
    assert roles(project) == {"owner": Role.OWNER, "outsider": Role.REVIEWER}


@pytest.mark.parametrize("event", ["expired", "withdrawn", "issuer demoted"])
def test_an_invitation_ends(client_of, project, owner, reviewer, link, event):
    if event == "expired":
        project.invitations.update(expires=timezone.now())
    elif event == "withdrawn":
        client_of(owner).post(f"/p/demo/team/invitations/{project.invitations.get().pk}/withdraw/")
    else:
        team.set_role(reviewer.memberships.get(), Role.OWNER)
        team.set_role(owner.memberships.get(), Role.VIEWER)
    assert Client().post(link, NEWCOMER).status_code == 404


def test_a_project_never_loses_its_last_owner(client_of, project, owner, reviewer):
    client, members = client_of(owner), "/p/demo/team/members"
    assert (
        client.post(
            f"{members}/{owner.memberships.get().pk}/role/", {"role": Role.VIEWER}
        ).status_code
        == 422
    )
    assert "needs an owner" in client.post("/p/demo/team/leave/").text
    client.post(f"{members}/{reviewer.memberships.get().pk}/role/", {"role": Role.OWNER})
    stale = reviewer.memberships.get()
    client.post("/p/demo/team/leave/")
    with pytest.raises(InputError):
        team.set_role(stale, None)
    assert roles(project) == {"reviewer": Role.OWNER}


def test_a_removed_member_is_shut_out_at_once(client_of, owner, reviewer):
    session = client_of(reviewer)
    client_of(owner).post(f"/p/demo/team/members/{reviewer.memberships.get().pk}/remove/")
    assert session.get("/p/demo/team/").status_code == 404


def test_a_comment_is_found_under_any_case_of_its_word_and_removed_by_its_author_or_an_owner(
    client_of, project, owner, reviewer, viewer
):
    for user in (owner, reviewer):
        client_of(user).post(
            "/p/demo/team/comments/", {"lemma": "Kayak", "text": f"says the {user}"}
        )
    assert "says the owner" in client_of(viewer).get("/p/demo/team/comments/?word=kayak").text
    assert "says the owner" not in client_of(viewer).get("/p/demo/team/comments/?word=kayák").text
    owners, reviewers = (
        f"/p/demo/team/comments/{comment.pk}/remove/" for comment in project.comments.order_by("pk")
    )
    assert client_of(reviewer).post(owners).status_code == 403
    client_of(owner).post(reviewers)
    assert [comment.text for comment in project.comments.all()] == ["says the owner"]
