from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from wordnet_app.middleware import refusal
from wordnet_app.services.accounts import opens_first_account


@login_not_required
@require_http_methods(["GET", "POST"])
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_account(token):
        return refusal(request, _("This link has been used. Sign in instead."), 404)
    form: UserCreationForm = UserCreationForm(request.POST or None)
    if form.is_valid():
        form.instance.is_superuser = True
        login(request, form.save())
        return redirect("projects")
    return render(request, "accounts/first_account.html", {"form": form})


urlpatterns = [
    path("welcome/<str:token>/", first_account, name="first_account"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
]
