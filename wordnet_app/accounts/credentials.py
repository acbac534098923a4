"""Passwords and tokens. There is no mail: someone hands over the link that resets a password."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.models import Role
from wordnet_app.models.team import ApiToken, PasswordAttempt, PasswordReset, digest_of

RESET_LIFE = timedelta(days=2)


def first_account_token() -> str:
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def needs_first_account() -> bool:
    """The authors that come with a restored project have no password, and do not count."""
    return not User.objects.exclude(is_active=False, password="!").exists()


def opens_first_account(token: str) -> bool:
    """The link that `serve` prints works until there is an account."""
    return constant_time_compare(token, first_account_token()) and needs_first_account()


def may_reset(issuer: User, user: User) -> bool:
    """The link opens the account, so an owner gets one only if that opens no other project."""
    if issuer == user or not (issuer.is_active and user.is_active):
        return False
    if issuer.is_superuser:
        return True
    projects = list(user.memberships.values_list("project", flat=True))
    if user.is_superuser or len(projects) != 1:
        return False
    return issuer.memberships.filter(project=projects[0], role=Role.OWNER).exists()


@transaction.atomic
def issue_reset(issuer: User, user: User) -> str:
    if not may_reset(issuer, user):
        raise PermissionDenied
    PasswordReset.objects.filter(user=user).delete()
    return PasswordReset.issue(user=user, issuer=issuer, expires=timezone.now() + RESET_LIFE)


def open_reset(token: str) -> PasswordReset | None:
    """The right is checked again, since the account may have joined another project meanwhile."""
    reset = PasswordReset.opened_by(token).filter(expires__gt=timezone.now()).first()
    return reset if reset and may_reset(reset.issuer, reset.user) else None


@transaction.atomic
def use_reset(reset: PasswordReset, password: str) -> None:
    if not PasswordReset.objects.filter(pk=reset.pk).delete()[0]:
        raise InputError(_("This link has been used."))
    set_password(reset.user, password)


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Whoever knew the old one keeps no way in: Django ends the sessions, and the tokens go too."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    PasswordReset.objects.filter(user=user).delete()
    PasswordAttempt.objects.filter(account=digest_of(user.username)).delete()


def issue_token(user: User, name: str) -> str:
    return ApiToken.issue(user=user, name=name)


def revoke_token(token: ApiToken) -> None:
    token.delete()


def is_token(secret: str) -> bool:
    return ApiToken.opened_by(secret).filter(user__is_active=True).exists()


def holder_of(secret: str) -> User | None:
    token = ApiToken.opened_by(secret).filter(user__is_active=True).select_related("user").first()
    if token is None:
        return None
    today = timezone.localdate()
    if token.last_used != today:  # by the day, so that reading is not writing
        ApiToken.objects.filter(pk=token.pk).update(last_used=today)
    return token.user
