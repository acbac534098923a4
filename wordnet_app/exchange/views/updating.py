"""Updating from a file: the upload, a preview of what it would do, and going ahead."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.exchange.importing import holds_words
from wordnet_app.forms import FilesField
from wordnet_app.jobs import questions
from wordnet_app.models import Project, Role

KIND = "update_wordnet"


class UpdateForm(forms.Form):
    uploads = FilesField(
        label=_("Files"),
        help_text=_("A later release, a colleague's edited copy or an extension, in any format."),
    )
    repair = forms.BooleanField(
        label=_("Repair faults"),
        required=False,
        help_text=_("Mend repeated ids and absent synsets instead of refusing the file."),
    )


@project_view(get=Role.OWNER, post=Role.OWNER)
def update(request: Request, project: Project) -> HttpResponse:
    form = UpdateForm(request.POST, request.FILES) if request.method == "POST" else UpdateForm()
    if form.is_valid():
        title = str(_("Comparing a file with the wordnet"))
        job = jobs.start(project, request.user, KIND, title, dry_run=True, **form.cleaned_data)
        return redirect("update_preview", project.slug, job.pk)
    context = {"form": form, "holds_words": holds_words(project)}
    return render(request, "exchange/updating/update.html", context)


@project_view(get=Role.OWNER, post=Role.OWNER)
def preview(request: Request, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk, kind=KIND)
    paths = questions.kept_files(job)
    if request.method == "POST" and paths and "preview" in job.result:
        title = str(_("Updating the wordnet"))
        return redirect(questions.go_on(job, request.user, title, dry_run=False))
    context = {"job": job, "names": [path.name for path in paths]}
    return render(request, "exchange/updating/preview.html", context)
