from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wordnet_app.access import address_of
from wordnet_app.accounts import throttling

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


@contextmanager
def throttled(username: str, request: HttpRequest) -> Iterator[None]:
    """Around the check of a password, which raises if it is wrong."""
    throttling.count_attempt(username, address_of(request))
    yield
    throttling.forgive_attempts(username, address_of(request))


class SignInForm(auth.AuthenticationForm):
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if self.errors:  # no password is checked, so none may be forgiven
            return self.cleaned_data
        with throttled(self.cleaned_data["username"], self.request):
            return super().clean()


class NewAccountForm(auth.UserCreationForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["username"].help_text = _("Your team sees it beside your work. No spaces.")
        self.fields["password1"].help_text, self.fields["password2"].help_text = PASSWORD_HELP, ""


class NewPasswordForm(auth.SetPasswordForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["new_password1"].help_text, self.fields["new_password2"].help_text = (
            PASSWORD_HELP,
            "",
        )


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(request.user, *args)
        self.request = request

    def clean_old_password(self) -> str:
        with throttled(self.user.username, self.request):
            return super().clean_old_password()


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=100)
