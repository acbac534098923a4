from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.exchange.views.importing import SourceForm
from wordnet_app.models import Job, Project, Role, Synset
from wordnet_app.wordnet.pivots import borrowed_of


class PivotForm(SourceForm):
    field_order = ["uploads", "catalogue", "ili_map"]
    ili_map = forms.FileField(
        label=_("ILI map (optional)"),
        required=False,
        help_text=_(
            "Needed only if one wordnet has interlingual ids and the other only Princeton offsets."
        ),
    )


@project_view(get=Role.OWNER, post=Role.OWNER)
def pivot(request: Request, project: Project) -> HttpResponse:
    form = PivotForm(request.POST, request.FILES) if request.method == "POST" else PivotForm()
    if form.is_valid():
        params = form.cleaned_data
        uploads = [*params.pop("uploads"), *filter(None, [params["ili_map"]])]
        params["ili_map"] = bool(params["ili_map"])
        return redirect(
            jobs.start(
                project, request.user, "set_pivot", str(_("Setting the pivot")), uploads, **params
            )
        )
    context: dict[str, object] = {
        "form": form,
        "job": project.jobs.filter(kind="set_pivot", state__in=Job.ACTIVE).first(),
    }
    if project.pivot_id:
        context["synsets"] = Synset.objects.of(project.pivot_id).count()
        context["matched"] = (
            Synset.objects.of(project.wordnet.pk).filter(counterpart__isnull=False).count()
        )
        context["borrowed"] = borrowed_of(project.wordnet).count()
    return render(request, "exchange/importing/pivot.html", context)


@project_view(post=Role.OWNER)
def drop(request: Request, project: Project) -> HttpResponse:
    return redirect(
        jobs.start(project, request.user, "set_pivot", str(_("Removing the pivot")), drop=True)
    )
