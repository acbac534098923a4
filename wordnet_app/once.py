"""A form acts once, however often it is sent: by a double click, or by reloading its answer.

Django masks the CSRF token anew for each page, so the same token with the same values is the same
submission. No view or template has to know. A form that htmx sends may stay on its page and be
meant again, so it takes part only if it has a field named "once".
"""

import hashlib
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

REPEAT_SECONDS = 15  # from the first answer. Later than that, a person means it
SECRET_SECONDS = 7 * 24 * 60 * 60  # a tab can stay open for days


class ActOnce:
    """Answers are kept in memory alone, since some show a secret."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.under_way: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self.guard = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_form(request):
            return self.get_response(request)
        key = _fingerprint(request)
        with self.guard:
            turn = self.under_way.setdefault(key, threading.Lock())
        with turn:
            return self._answer(request, key)

    def _answer(self, request: HttpRequest, key: str) -> HttpResponse:
        answers, secrets = caches["answers"], caches["secrets shown"]
        if first := answers.get(key):
            return first
        if secrets.get(key):
            return _back_to_form(request)
        response = self.get_response(request)
        if response.status_code < 400 and not response.streaming:
            answers.set(key, response, REPEAT_SECONDS)
        # Other forms that act end in a redirect, which a reload does not send again.
        if response.status_code == 200 and "no-store" in response.get("Cache-Control", ""):
            secrets.set(key, "HX-Request" not in request.headers, SECRET_SECONDS)
        return response


def _is_form(request: HttpRequest) -> bool:
    # The API has no cookies, and reads its uploads only once it knows whose they are.
    if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return False
    by_htmx = "HX-Request" in request.headers
    return "csrfmiddlewaretoken" in request.POST and (not by_htmx or "once" in request.POST)


def _fingerprint(request: HttpRequest) -> str:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    cookies = [request.COOKIES.get(name) for name in names]
    files = [(file.name, file.size) for _field, some in request.FILES.lists() for file in some]
    sent = (cookies, request.get_full_path(), list(request.POST.lists()), files)
    return hashlib.sha256(ascii(sent).encode()).hexdigest()


def _back_to_form(request: HttpRequest) -> HttpResponse:
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host()) and "/" in page
    return redirect(page if is_ours else "projects")
