"""Limits on guessing passwords and on the rate of requests."""

from datetime import timedelta
from time import time

from django.core.cache import cache
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.limits import ANONYMOUS_REQUESTS_A_MINUTE, REQUESTS_A_MINUTE
from wordnet_app.models.team import PasswordAttempt, digest_of

GUESS_MINUTES = 15
# The tightest needs both to match, so that a stranger elsewhere cannot easily lock someone out.
GUESSES = {"both": 10, "by_account": 100, "by_address": 100}


class TooOften(InputError):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def count_attempt(username: str, address: str) -> None:
    """Call before a password is checked: then attempts made at the same moment count each other."""
    PasswordAttempt.objects.filter(
        made__lt=timezone.now() - timedelta(minutes=GUESS_MINUTES)
    ).delete()
    attempt = PasswordAttempt.objects.create(
        account=digest_of(username), address=digest_of(address)
    )
    same_account = Q(account=attempt.account)
    same_address = Q(address=attempt.address)
    counts = PasswordAttempt.objects.aggregate(
        both=Count("pk", filter=same_account & same_address),
        by_account=Count("pk", filter=same_account),
        by_address=Count("pk", filter=same_address),
    )
    if any(counts[name] > most for name, most in GUESSES.items()):
        attempt.delete()
        raise TooOften(
            _("Too many wrong passwords. Try again in %s minutes.") % GUESS_MINUTES,
            GUESS_MINUTES * 60,
        )


def forgive_attempts(username: str, address: str) -> None:
    PasswordAttempt.objects.filter(account=digest_of(username), address=digest_of(address)).delete()


def count_request(user_id: int | None, address: str) -> None:
    """Counted in this process's memory: a write would cost more than most requests do."""
    most = REQUESTS_A_MINUTE if user_id else ANONYMOUS_REQUESTS_A_MINUTE
    minute, second = divmod(int(time()), 60)
    key = f"requests:{user_id or digest_of(address)}:{minute}"
    if not cache.add(key, 1, timeout=120) and cache.incr(key) > most:
        message = _(
            "That is more than %(most)s requests in a minute. Try again in %(seconds)s seconds."
        )
        raise TooOften(message % {"most": f"{most:,}", "seconds": 60 - second}, 60 - second)
