from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from wordnet_app.access import Request
from wordnet_app.forms import key_in

LAST_PAGE = 10**6


class Page(NamedTuple):
    """A page of a list that is too costly to count."""

    rows: list[Any]
    number: int
    has_next: bool


def page_of(request: Request, rows: QuerySet[Any] | Sequence[Any], size: int) -> Page:
    number = min(max(key_in(request.GET, "page"), 1), LAST_PAGE)
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number, len(found) > size)
