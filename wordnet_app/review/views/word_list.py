"""The user's own word list."""

from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.review.views.filters import WORD_CLASSES
from wordnet_app.review.word_list import Listed, Status, listed_words

WORDS = 50
ORDERS: dict[str, Callable[[Listed], Any]] = {
    "word": lambda word: search_key(word.lemma),
    "frequency": attrgetter("frequency"),
}


@project_view(get=Role.VIEWER)
def word_list(request: Request, project: Project) -> HttpResponse:
    words, status, sort = (
        listed_words(project),
        request.GET.get("status", ""),
        request.GET.get("sort", ""),
    )
    counts, typed = Counter(word.status for word in words), search_key(request.GET.get("q", ""))
    shown = [
        word
        for word in words
        if status in ("", word.status) and (not typed or typed in search_key(word.lemma))
    ]
    shown.sort(key=ORDERS.get(sort.lstrip("-"), attrgetter("number")), reverse=sort.startswith("-"))
    context = {
        "total": len(words),
        "statuses": [(one, counts[one]) for one in Status],
        "page": Paginator(shown, WORDS).get_page(request.GET.get("page")),
        "word_classes": WORD_CLASSES,
    }
    return render(request, "review/candidates/word_list.html", context)
