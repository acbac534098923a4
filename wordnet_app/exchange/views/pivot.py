from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.files import File
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.exchange.views.importing import SourceForm
from wordnet_app.models import Job, Project, Role, Synset
from wordnet_app.wordnet import pivots
from wordnet_app.wordnet.borrowed import borrowed_of
from wordnet_app.wordnet.storing import remove


class PivotForm(SourceForm):
    field_order = ["uploads", "catalogue", "ili_map"]
    ili_map = forms.FileField(
        label=_("ILI map (optional)"),
        required=False,
        help_text=_(
            "For a pivot without interlingual ids, such as Princeton's own files: "
            "ili-map-pwn30.tab, from github.com/globalwordnet/cili."
        ),
    )


@project_view(get=Role.OWNER, post=Role.OWNER)
def pivot(request: Request, project: Project) -> HttpResponse:
    """A pivot that would replace another is only read, and what would follow is shown."""
    form = PivotForm(request.POST, request.FILES) if request.method == "POST" else PivotForm()
    if form.is_valid():
        params = form.cleaned_data
        uploads = [*params.pop("uploads"), *filter(None, [params["ili_map"]])]
        params["ili_map"] = bool(params["ili_map"])
        if project.pivot_id:
            _start(request, project, _("Reading the new pivot"), uploads, preview=True, **params)
            return redirect("pivot", project.slug)
        return redirect(_start(request, project, _("Setting the pivot"), uploads, **params))

    latest = project.jobs.filter(kind="set_pivot").order_by("pk").last()
    context: dict[str, object] = {"form": form}
    if latest and (latest.active or (latest.error and latest.params.get("preview"))):
        context["job"] = latest
    else:
        context["offered"] = pivots.previewed(project).select_related("job").order_by("pk").last()
    if project.pivot_id:
        own = Synset.objects.of(project.wordnet_id)
        context["synsets"] = Synset.objects.of(project.pivot_id).count()
        context["matched"] = own.filter(counterpart__isnull=False).count()
        context["borrowed"] = borrowed_of(project.wordnet_id).count()
        context["warning"] = "" if pivots.has_ilis(project.pivot_id) else pivots.lack_of_ilis()
    return render(request, "exchange/importing/pivot.html", context)


@project_view(post=Role.OWNER)
def replace(request: Request, project: Project, pk: int) -> HttpResponse:
    """Take the pivot that was previewed, or with "keep" forget it."""
    offered = get_object_or_404(pivots.previewed(project), pk=pk)
    if "keep" in request.POST:
        remove(offered)
        return redirect("pivot", project.slug)
    return redirect(_start(request, project, _("Replacing the pivot"), previewed=offered.pk))


@project_view(post=Role.OWNER)
def drop(request: Request, project: Project) -> HttpResponse:
    return redirect(_start(request, project, _("Removing the pivot"), drop=True))


def _start(
    request: Request, project: Project, title: object, uploads: Sequence[File] = (), **params: Any
) -> Job:
    return jobs.start(project, request.user, "set_pivot", str(title), uploads, **params)
