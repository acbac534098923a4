"""Who belongs to a project."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import lock
from wordnet_app.models import Membership, Project, Role
from wordnet_app.models.team import Invitation

INVITATION_LIFE = timedelta(days=14)


def invite(project: Project, issuer: User, role: int, name: str = "") -> str:
    expires = timezone.now() + INVITATION_LIFE
    return Invitation.issue(project=project, issuer=issuer, role=role, name=name, expires=expires)


def open_invitations(project: Project) -> QuerySet[Invitation]:
    return project.invitations.filter(expires__gt=timezone.now()).order_by("pk")


def open_invitation(token: str) -> Invitation | None:
    return (
        Invitation.opened_by(token)
        .filter(expires__gt=timezone.now(), issuer__is_active=True)
        .first()
    )


def withdraw(invitation: Invitation) -> None:
    invitation.delete()


def would_gain(user: User, invitation: Invitation) -> bool:
    """An owner who tries a link out must neither use it up nor be demoted by it."""
    project = Project.objects.open_to(user).filter(pk=invitation.project_id).first()
    return project is None or project.role < invitation.role


@transaction.atomic
def join(invitation: Invitation, user: User) -> None:
    """A new user is saved here, so that a used link leaves no account behind."""
    lock(invitation.project)
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise InputError(_("This link has been used."))
    if user.pk is None:
        user.save()
    if would_gain(user, invitation):
        invitation.project.memberships.update_or_create(
            user=user, defaults={"role": invitation.role}
        )


@transaction.atomic
def set_role(membership: Membership, role: int | None) -> None:
    """No role removes the member. What they decided stays."""
    project = membership.project
    lock(project)
    if role != Role.OWNER:
        if list(project.memberships.filter(role=Role.OWNER, user__is_active=True)) == [membership]:
            raise InputError(_("A project needs an owner. Make someone else an owner first."))
        project.invitations.filter(
            issuer=membership.user
        ).delete()  # or they could invite themselves back
    row = project.memberships.filter(pk=membership.pk)
    if role is None:
        row.delete()
    else:
        row.update(role=role)
