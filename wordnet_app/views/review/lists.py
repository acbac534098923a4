"""The user's own word list, and the synsets that still need a gloss."""

from collections import Counter
from operator import attrgetter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _

from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.services.browsing.synsets import read_synsets
from wordnet_app.services.reviewing.glosses import without_gloss, write_glosses
from wordnet_app.services.reviewing.word_list import Status, listed_words
from wordnet_app.views.review.filters import WORD_CLASSES, keys_in

WORDS, GLOSSES = 50, 20
ORDERS = {"word": lambda word: search_key(word.lemma), "frequency": attrgetter("frequency")}


@project_view(get=Role.VIEWER)
def word_list(request: Request, project: Project) -> HttpResponse:
    words, status, sort = listed_words(project), request.GET.get("status", ""), request.GET.get("sort", "")
    counts, typed = Counter(word.status for word in words), search_key(request.GET.get("q", ""))
    shown = [word for word in words if status in ("", word.status) and (not typed or typed in search_key(word.lemma))]
    shown.sort(key=ORDERS.get(sort.lstrip("-"), attrgetter("number")), reverse=sort.startswith("-"))
    context = {
        "total": len(words),
        "statuses": [(one, counts[one]) for one in Status],
        "page": Paginator(shown, WORDS).get_page(request.GET.get("page")),
        "word_classes": WORD_CLASSES,
    }
    return render(request, "candidates/word_list.html", context)


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def glosses(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        typed = {key: request.POST.get(f"gloss-{key}", "").strip() for key in keys_in(request.POST, "synset")}
        typed = {key: text for key, text in typed.items() if text}
        unwritten = write_glosses(project, request.user, typed)
        for text in unwritten.values():
            messages.warning(request, _("Someone changed that synset first, so this was not saved: %s") % text)
        if len(typed) > len(unwritten):
            messages.success(request, _("Glosses saved: %s.") % (len(typed) - len(unwritten)))
        return redirect(request.get_full_path())
    page = Paginator(without_gloss(project).values_list("pk", flat=True), GLOSSES).get_page(request.GET.get("page"))
    return render(
        request, "candidates/glosses.html", {"page": page, "synsets": read_synsets(page, paths=True).values()}
    )


project_urlpatterns = [
    path("candidates/list/", word_list, name="word_list"),
    path("candidates/glosses/", glosses, name="glosses"),
]
