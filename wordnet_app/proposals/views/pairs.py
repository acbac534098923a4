"""Downloading the pattern pairs, and scoring them against a gold list."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role


class GoldForm(forms.Form):
    gold = forms.FileField(
        label=_("Gold list"),
        help_text=_("A CSV, TSV or XLSX table with the columns hyponym and hypernym."),
    )


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def pairs(request: Request, project: Project) -> HttpResponse:
    if "download" in request.POST:
        title, filtered = str(_("Extracting pairs")), "filtered" in request.POST
        return redirect(
            jobs.start(
                project, request.user, "extract_pairs", title, out="pairs.xlsx", filtered=filtered
            )
        )
    form = GoldForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        jobs.start(
            project,
            request.user,
            "score_pairs",
            str(_("Scoring pairs")),
            [form.cleaned_data["gold"]],
        )
        return redirect("pattern_pairs", project.slug)
    job = project.jobs.filter(kind="score_pairs").order_by("pk").last()
    context = {"form": form, "job": job, "tab": "pairs", "has_text": project.corpora.exists()}
    return render(request, "proposals/bootstrap/pairs.html", context)
