"""The ways in: the only pages that a stranger can open."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from wordnet_app.accounts import credentials
from wordnet_app.accounts.forms import NewAccountForm, NewPasswordForm
from wordnet_app.middleware import refusal
from wordnet_app.projects import team


def dead_link(request: HttpRequest) -> HttpResponse:
    return refusal(
        request,
        _("This link has been used or has expired. Ask whoever sent it for a new one."),
        404,
    )


@login_not_required
@require_http_methods(["GET", "POST"])
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not credentials.opens_first_account(token):
        return refusal(request, _("This link has been used. Sign in instead."), 404)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        form.instance.is_superuser = True
        login(request, form.save())
        return redirect("projects")
    return render(request, "accounts/first_account.html", {"form": form})


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := team.open_invitation(token)) is None:
        return dead_link(request)
    if isinstance(request.user, User):
        gains = team.would_gain(request.user, invitation)
        if gains and request.method == "POST":
            team.join(invitation, request.user)
            return redirect(invitation.project)
        return render(request, "accounts/join.html", {"invitation": invitation, "gains": gains})
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        team.join(invitation, user := form.save(commit=False))
        login(request, user)
        return redirect(invitation.project)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    if (reset := credentials.open_reset(token)) is None:
        return dead_link(request)
    form = NewPasswordForm(reset.user, request.POST or None)
    if form.is_valid():
        credentials.use_reset(reset, form.cleaned_data["new_password1"])
        login(request, reset.user)
        messages.success(request, _("Your password is changed."))
        return redirect("projects")
    return render(request, "accounts/reset_password.html", {"form": form})
