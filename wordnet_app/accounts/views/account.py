"""One's own password and tokens, and an administrator's list of everyone."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from wordnet_app.access import Request, full_url
from wordnet_app.accounts import credentials
from wordnet_app.accounts.forms import ChangePasswordForm, TokenForm


def account_page(request: Request, **shown: object) -> HttpResponse:
    blank = {"password_form": ChangePasswordForm(request), "token_form": TokenForm()}
    return render(
        request,
        "accounts/account.html",
        {**blank, "tokens": request.user.tokens.order_by("pk"), **shown},
    )


@require_http_methods(["GET", "POST"])
def account(request: Request) -> HttpResponse:
    form = ChangePasswordForm(request, request.POST or None)
    if form.is_valid():
        credentials.set_password(request.user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is changed."))
        return redirect("account")
    return account_page(request, password_form=form)


@never_cache
@require_POST
def new_token(request: Request) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return account_page(request, token_form=form)
    return account_page(
        request, secret=credentials.issue_token(request.user, form.cleaned_data["name"])
    )


@require_POST
def revoke_token(request: Request, pk: int) -> HttpResponse:
    credentials.revoke_token(get_object_or_404(request.user.tokens, pk=pk))
    return redirect("account")


@require_safe
def everyone(request: Request) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    people = (
        User.objects.filter(is_active=True)
        .order_by("username")
        .prefetch_related("memberships__project")
    )
    return render(request, "accounts/everyone.html", {"people": people})


@never_cache
@require_POST
def reset_link(request: Request, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    link = full_url(request, "reset_password", credentials.issue_reset(request.user, person))
    return render(request, "accounts/reset_link.html", {"person": person, "link": link})
