from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.access import address_of
from wordnet_app.accounts.throttling import TooOften, count_request
from wordnet_app.failures import explain, is_disk_full
from wordnet_app.models import Project

Handler = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def is_for_api(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.url_name == "api"


def refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A page for a browser, JSON for a script, and for htmx the bare message, which it shows."""
    if is_for_api(request):
        return JsonResponse({"detail": message}, status=status)
    if request.headers.get("HX-Request"):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "refusal.html", {"message": message}, status=status)


def too_often(request: HttpRequest, error: TooOften) -> HttpResponse:
    response = refusal(request, str(error), 429)
    response["Retry-After"] = error.seconds
    return response


class SignInRequired(LoginRequiredMiddleware):
    """Every view needs a sign-in unless it says otherwise, and nobody may ask too often."""

    def process_view(self, request: HttpRequest, *args: Any) -> Any:
        if is_for_api(request):  # counted once its token has said whose it is
            return None
        try:
            count_request(request.user.pk, address_of(request))
        except TooOften as error:
            return too_often(request, error)
        return super().process_view(request, *args)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would put the sign-in form where the answer belongs.
        if request.headers.get("HX-Request"):
            return refusal(
                request, _("You have been signed out, so this was not saved. Sign in again."), 401
            )
        return super().handle_no_permission(request, view_func)


class ExplainErrors(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_args: Any) -> HttpResponse | None:
        # PostgreSQL cannot hold this character, and no one types it.
        if any(
            "\0" in value
            for data in (request.GET, request.POST)
            for _name, values in data.lists()
            for value in values
        ):
            return refusal(request, _("The text holds a null character."), 400)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooOften):
            return too_often(request, error)
        if isinstance(error, RequestDataTooBig):
            return refusal(
                request, _("That is too much for one request. Send it as a file, or in parts."), 413
            )
        if is_disk_full(error):
            return refusal(request, explain(error), 507)
        if _project_has_gone(request):  # so whatever the view did next failed
            del request.project  # type: ignore[attr-defined]
            return refusal(request, _("This project has been deleted."), 404)
        if isinstance(error, InputError):
            status = 409 if is_for_api(request) else 422  # there, 422 is for the schema
            return refusal(request, str(error), status)
        return None


def _project_has_gone(request: HttpRequest) -> bool:
    project = getattr(request, "project", None)
    if project is None or connection.needs_rollback:
        return False
    return not Project.objects.whole().filter(key=project.key).exists()
