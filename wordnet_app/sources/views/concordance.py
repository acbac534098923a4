from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from pipeline import limits
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.sources.text import commonest_words, search_corpora

LINES_A_PAGE = 50


@project_view(get=Role.VIEWER)
def concordance(request: Request, project: Project) -> HttpResponse:
    query = request.GET.get("q", "").strip()[: limits.LEMMA_CHARACTERS]
    corpora = list(project.corpora.order_by("pk"))
    chosen = next(
        (corpus for corpus in corpora if str(corpus.pk) == request.GET.get("corpus")), None
    )
    searched = ([chosen] if chosen else corpora) if query else []
    hits = list(zip(searched, search_corpora(searched, query), strict=True))
    page = Paginator(range(sum(len(found) for _, found in hits)), LINES_A_PAGE).get_page(
        request.GET.get("page")
    )
    rows, start, stop = [], page.start_index() - 1, page.end_index()
    for corpus, found in hits:
        rows += [(corpus, line) for line in found.lines(max(0, start), max(0, stop))]
        start, stop = start - len(found), stop - len(found)
    context = {"query": query, "corpora": corpora, "chosen": chosen, "page": page, "rows": rows}
    return render(
        request,
        "sources/corpora/concordance.html",
        context | {"common": [] if query else commonest_words(project, 30)},
    )
