from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from wordnet_app.access import Request, project_view
from wordnet_app.exchange.links import obstacles
from wordnet_app.models import Project, Role, Synset
from wordnet_app.wordnet.browsing.synsets import read_synsets

SHOWN_OF_EACH = 8
SYNSETS_A_PAGE = 50


@project_view(get=Role.VIEWER)
def ready_for_omw(request: Request, project: Project) -> HttpResponse:
    """?all=CODE lists the whole of one obstacle."""
    found = obstacles(project)
    listed = [one for one in found if one.code == request.GET.get("all")]
    paginators = [
        Paginator(one.synsets, SYNSETS_A_PAGE if listed else SHOWN_OF_EACH)
        for one in listed or found
    ]
    number = request.GET.get("page") if listed else 1
    shown = [paginator.get_page(number) for paginator in paginators]
    synsets = read_synsets(key for page in shown for key in page)
    rows = [
        (obstacle, page, [synsets[key] for key in page if key in synsets])
        for obstacle, page in zip(listed or found, shown, strict=True)
    ]
    context = {
        "rows": rows,
        "listed": bool(listed),
        "total": Synset.objects.of(project.wordnet_id).count(),
    }
    return render(request, "exchange/exporting/ready_for_omw.html", context)
