"""The way into the API, and its reference, which is drawn from its OpenAPI description."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from wordnet_app.access import full_url
from wordnet_app.middleware import refusal

Schema = dict[str, Any]


@csrf_exempt
@login_not_required  # each operation asks for a token instead
def operation(request: HttpRequest, route: str = "") -> HttpResponse:
    try:
        match = resolve(f"/{route}", "wordnet_app.api.root")
    except Resolver404:
        return refusal(request, "The API has no such address.", 404)
    return match.func(request, **match.kwargs)


def description() -> Schema:
    from wordnet_app.api.root import api

    return api.get_openapi_schema(path_prefix=reverse("api"))


@login_not_required
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(description())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    described = description()
    shapes = described["components"]["schemas"]
    operations = [
        {"method": method.upper(), "route": route, **details, "parts": _parts(details, shapes)}
        for route, methods in described["paths"].items()
        for method, details in methods.items()
    ]
    return render(
        request, "api/docs.html", {"operations": operations, "root": full_url(request, "api")}
    )


def _parts(details: Schema, shapes: Schema) -> dict[str, list[Schema]]:
    query = [parameter for parameter in details["parameters"] if parameter["in"] == "query"]
    asked = {
        "properties": {p["name"]: p["schema"] for p in query},
        "required": [p["name"] for p in query if p["required"]],
    }
    sent, answer = (
        _content(details.get("requestBody", {})),
        _content(details["responses"][min(details["responses"])]),
    )
    return {
        name: list(_fields(part, shapes))
        for name, part in {"query": asked, "body": sent, "answer": answer}.items()
    }


def _content(message: Schema) -> Schema:
    return next((content["schema"] for content in message.get("content", {}).values()), {})


def _fields(schema: Schema, shapes: Schema, prefix: str = "") -> Iterator[Schema]:
    """Nested fields are flattened, as in `items[].lemma`."""
    schema = _resolved(schema, shapes)
    for option in schema.get("anyOf", ()):
        yield from _fields(option, shapes, prefix)
    if "items" in schema:
        yield from _fields(schema["items"], shapes, f"{prefix}[]")
    for name, field in schema.get("properties", {}).items():
        full_name, required = (
            f"{prefix}.{name}" if prefix else name,
            name in schema.get("required", ()),
        )
        yield field | {"name": full_name, "required": required, "kind": _kind(field, shapes)}
        yield from _fields(field, shapes, full_name)


def _kind(schema: Schema, shapes: Schema) -> str:
    schema = _resolved(schema, shapes)
    if "anyOf" in schema:
        return " | ".join(_kind(option, shapes) for option in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        return " | ".join(f'"{value}"' for value in schema.get("enum") or [schema["const"]])
    if "items" in schema:
        return f"{_kind(schema['items'], shapes)}[]"
    return "file" if schema.get("format") == "binary" else schema["type"]


def _resolved(schema: Schema, shapes: Schema) -> Schema:
    return shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
