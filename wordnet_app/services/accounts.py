from django.contrib.auth.models import User
from django.utils.crypto import constant_time_compare, salted_hmac


def first_account_token() -> str:
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def opens_first_account(token: str) -> bool:
    """The link that `serve` prints works until there is an account."""
    return constant_time_compare(token, first_account_token()) and not User.objects.exists()
