"""The user's own word lists."""

from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in
from wordnet_app.models import Project, Role
from wordnet_app.proposals import on_demand
from wordnet_app.review.opinions.blindness import hidden_from
from wordnet_app.review.views.filters import WORD_CLASSES
from wordnet_app.review.word_list import Listed, Status, listed_words, lists_of

WORDS = 50
ORDERS: dict[str, Callable[[Listed], Any]] = {
    "word": lambda word: search_key(word.lemma),
    "frequency": attrgetter("frequency"),
}


@project_view(get=Role.VIEWER)
def word_list(request: Request, project: Project) -> HttpResponse:
    """The list that is asked for, or else the newest."""
    on_demand.keep_ready(project, may_start=project.may_review)
    lists = list(lists_of(project))
    asked = [batch for batch in lists if batch.pk == key_in(request.GET, "batch")]
    batch = next(iter(asked or lists), None)
    words = listed_words(project, batch) if batch else []
    counts = Counter(word.status for word in words)

    status, sort = request.GET.get("status", ""), request.GET.get("sort", "")
    shown = [word for word in words if status in ("", word.status)]
    if typed := search_key(request.GET.get("q", "")):
        shown = [word for word in shown if typed in search_key(word.lemma)]
    shown.sort(key=ORDERS.get(sort.lstrip("-"), attrgetter("number")), reverse=sort.startswith("-"))
    page = Paginator(shown, WORDS).get_page(request.GET.get("page"))
    hidden = hidden_from(project, request.user, [word.candidate for word in page if word.candidate])
    context = {
        "lists": lists,
        "batch": batch,
        "total": len(words),
        "statuses": [(one, counts[one]) for one in Status],
        "page": page,
        "words": [word._replace(state="") if word.candidate in hidden else word for word in page],
        "word_classes": WORD_CLASSES,
    }
    return render(request, "review/candidates/word_list.html", context)
