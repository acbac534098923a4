"""The way into the API, and its reference, which is drawn from its OpenAPI description."""

import json

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from wordnet_app.middleware import POLICY, refusal


@csrf_exempt
@login_not_required  # each operation asks for a token instead
def operation(request: HttpRequest, route: str = "") -> HttpResponse:
    try:
        match = resolve(f"/{route}", "wordnet_app.api.root")
    except Resolver404:
        return refusal(request, "The API has no such address.", 404)
    return match.func(request, **match.kwargs)


@login_not_required
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    from wordnet_app.api.root import api

    return JsonResponse(api.get_openapi_schema(path_prefix=reverse("api")))


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    """Ninja's own page. Its icons are written into its stylesheet."""
    options = {"url": reverse("openapi"), "deepLinking": True, "validatorUrl": None}
    context = {"api": {"title": "lexreview API"}, "swagger_settings": json.dumps(options)}
    response = render(request, "ninja/swagger.html", context)
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return response
