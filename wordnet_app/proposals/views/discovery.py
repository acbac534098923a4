"""Finding patterns from seed pairs, and keeping or dropping each."""

import re

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from pipeline import limits
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.proposals import patterns

KIND = "discover_patterns"


class SeedsForm(forms.Form):
    seeds = forms.CharField(
        max_length=limits.GLOSS_CHARACTERS,
        label=_("Seed pairs"),
        required=False,
        widget=forms.Textarea({"rows": 5, "dir": "auto", "spellcheck": "false"}),
        help_text=_(
            "One to a line, the narrower word first, as “dog, animal”. Ten or more work best. "
            "Leave this empty to draw pairs from across the wordnet's top categories."
        ),
    )

    def clean_seeds(self) -> list[list[str]]:
        seeds = []
        for line in filter(str.strip, self.cleaned_data["seeds"].splitlines()):
            parts = [part.strip() for part in re.split(r"[,;\t،]|[-=]?>|→", line) if part.strip()]
            seeds.append(parts if parts[1:] else line.split())
            if len(seeds[-1]) != 2:
                raise forms.ValidationError(
                    _("“%s” is not two words with a comma between them.") % line[:60]
                )
        return seeds


@project_view(get=Role.VIEWER, post=Role.OWNER)
def discovery(request: Request, project: Project) -> HttpResponse:
    job = project.jobs.filter(kind=KIND).order_by("pk").last()
    typed = "\n".join(map(", ".join, job.params["seeds"])) if job else ""
    form = SeedsForm(request.POST or None, initial={"seeds": typed})
    if form.is_valid():
        jobs.start(project, request.user, KIND, str(_("Discovering patterns")), **form.cleaned_data)
        return redirect("pattern_discovery", project.slug)
    kept = {pattern.notation for pattern in patterns.grammar_of(project).patterns}
    context = {
        "form": form,
        "job": job,
        "kept": kept,
        "tab": "discovery",
        "has_text": project.corpora.exists(),
    }
    return render(request, "proposals/bootstrap/discovery.html", context)


@project_view(post=Role.OWNER)
def judge(request: Request, project: Project) -> HttpResponse:
    job = project.jobs.filter(kind=KIND).order_by("pk").last()
    if job and "keep" in request.POST:
        patterns.keep_finding(job, request.user, request.POST["keep"])
    elif job:
        patterns.drop_finding(job, request.POST.get("drop", ""))
    return redirect(reverse("pattern_discovery", args=[project.slug]) + "#findings")
