"""The concepts of the pivot for which the language has no word."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role, Synset
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.gaps import gaps_of, mark_gap
from wordnet_app.wordnet.pivoting import counterparts
from wordnet_app.wordnet.views.common import announce

GAPS_A_PAGE = 50


@project_view(get=Role.VIEWER)
def gaps(request: Request, project: Project) -> HttpResponse:
    """?q= searches the pivot."""
    keys = search_synsets(project.pivot_id, request.GET.get("q", "")) if project.pivot_id else []
    ours = counterparts(project.wordnet_id, keys)
    marked = gaps_of(project).order_by("-pk")
    page = Paginator(marked.values_list("pk", flat=True), GAPS_A_PAGE).get_page(
        request.GET.get("page")
    )
    shown = read_synsets([*keys, *(own.pk for own in ours.values()), *page], paths=True)
    wordless = set(
        marked.filter(pk__in=[own.pk for own in ours.values()]).values_list("pk", flat=True)
    )
    found = [(shown[key], shown[ours[key].pk] if key in ours else None) for key in keys]
    context = {
        "found": found,
        "wordless": wordless,
        "page": page,
        "gaps": [shown[key] for key in page],
        "tab": "gaps",
    }
    return render(request, "sources/translations/gaps.html", context)


@project_view(post=Role.REVIEWER)
def mark(request: Request, project: Project, pk: int) -> HttpResponse:
    concept = get_object_or_404(Synset, wordnet=project.pivot_id or 0, pk=pk)
    announce(request, mark_gap(project, request.user, concept))
    return redirect(reverse("gaps", args=[project.slug], query={"q": request.GET.get("q", "")}))
