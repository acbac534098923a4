"""A synset's link to its concept, and the hypernyms that it borrows."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in
from wordnet_app.models import Project, Role
from wordnet_app.wordnet import linking
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.pivoting import is_linked
from wordnet_app.wordnet.views.common import MOST_TO_PICK, announce, own_synset


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def link(request: Request, project: Project, pk: int) -> HttpResponse:
    """The button that was pressed says which: link, unlink, or propose to CILI."""
    row, typed = own_synset(project, pk), request.POST
    error = None
    if request.method == "POST":
        reason = typed.get("reason", "")
        try:
            if "unlink" in typed:
                change = linking.unlink(project, request.user, pk, reason)
            elif "propose" in typed:
                change = linking.propose(project, request.user, pk, typed.get("definition", ""))
            elif concept := key_in(typed, "target"):
                change = linking.link(project, request.user, pk, concept, reason)
            else:
                raise InputError(_("Search for the concept, and choose it from the list."))
        except InputError as refusal:
            error = refusal
        else:
            announce(request, change)
            return redirect("synset", project.slug, pk)
    proposal = row.extra.get("ILIDefinition", {}).get("text", "")
    context = {
        "row": row,
        "synset": read_synsets([pk], paths=True)[pk],
        "linked": is_linked(row),
        "definition": typed.get("definition", proposal),
        "typed": typed,
        "error": error,
    }
    return render(request, "wordnet/pivot/link.html", context, status=422 if error else 200)


@project_view(get=Role.REVIEWER)
def pick(request: Request, project: Project) -> HttpResponse:
    typed = request.GET.get("find", "")
    pos = request.GET.get("pos", "")[:1]
    keys = search_synsets(project.pivot_id or 0, typed, pos, MOST_TO_PICK)
    options = [(one.pk, "", one) for one in read_synsets(keys, paths=True).values()]
    return render(request, "wordnet/options.html", {"options": options, "typed": typed.strip()})


@project_view(post=Role.REVIEWER)
def confirm(request: Request, project: Project, pk: int) -> HttpResponse:
    synset = own_synset(project, pk)
    parent = key_in(request.POST, "parent") or None
    announce(request, linking.confirm_hypernyms(project, request.user, synset.pk, parent))
    return redirect("synset", project.slug, pk)
