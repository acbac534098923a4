"""The search, and the tree."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.vary import vary_on_headers

from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.wordnet.browsing.outline import outline_of, pivot_outline
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.browsing.tree import children_page, tops_page
from wordnet_app.wordnet.views.common import MOST_TO_PICK, own_synset

MOST_FOUND = 40


@project_view(get=Role.VIEWER)
@vary_on_headers("HX-Request")
def wordnet(request: Request, project: Project) -> HttpResponse:
    context = _found(project, request.GET.get("q", ""))
    if request.htmx and "page" not in request.GET:
        return render(request, "wordnet/found.html", context)
    in_pivot = "pivot" in request.GET
    if in_pivot and project.pivot_id:
        outline = pivot_outline(project.key, project.pivot_id)
    else:
        in_pivot, outline = False, outline_of(project)
    pos, page = tops_page(outline, request.GET.get("pos", ""), request.GET.get("page"))
    context |= {"outline": outline, "pos": pos, "page": page, "in_pivot": in_pivot}
    if request.htmx:
        return render(request, "wordnet/branches.html", context)
    if page.paginator.count == 1 and page.object_list:
        context["opened"] = children_page(page[0].pk, 1)
    return render(request, "wordnet/overview.html", context)


def _found(project: Project, typed: str) -> dict[str, Any]:
    found = list(
        read_synsets(
            search_synsets(project.wordnet_id, typed, most=MOST_FOUND), paths=True
        ).values()
    )
    key = search_key(typed)
    words = {
        member.entry: (member, synset.pos)
        for synset in found
        for member in synset.members
        if search_key(member.lemma) == key
    }
    in_pivot = (
        search_synsets(project.pivot_id, typed, most=MOST_TO_PICK) if project.pivot_id else []
    )
    concepts = read_synsets(in_pivot, paths=True).values()
    shown = {synset.pk for synset in found}
    return {
        "concepts": [one for one in concepts if not (one.holder and one.holder.pk in shown)],
        "q": typed.strip(),
        "found": found,
        "words": words.values(),
        "cut_short": len(found) >= MOST_FOUND,
    }


@project_view(get=Role.VIEWER)
def branches(request: Request, project: Project, pk: int) -> HttpResponse:
    synset = own_synset(project, pk, or_pivot=True)
    if not request.htmx:
        return redirect("synset", project.slug, pk)
    page = children_page(synset.pk, request.GET.get("page"))
    return render(request, "wordnet/branches.html", {"page": page, "parent": pk})


@project_view(get=Role.REVIEWER)
def pick(request: Request, project: Project) -> HttpResponse:
    """Synsets to choose from or, with `senses`, the senses of the words that match."""
    typed = request.GET.get("find", "")
    keys = search_synsets(
        project.wordnet_id, typed, request.GET.get("pos", "")[:1], MOST_TO_PICK + 1
    )
    found = [
        synset
        for synset in read_synsets(keys, paths=True).values()
        if str(synset.pk) != request.GET.get("not")
    ]
    options = (
        _senses(found, search_key(typed))
        if "senses" in request.GET
        else [(one.pk, "", one) for one in found]
    )
    return render(request, "wordnet/options.html", {"options": options, "typed": typed.strip()})


def _senses(synsets: list[SynsetSummary], key: str) -> list[tuple[int, str, SynsetSummary]]:
    return [
        (one.sense, one.lemma, synset)
        for synset in synsets
        for one in synset.members
        if key in search_key(one.lemma)
    ]
