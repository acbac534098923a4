from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline import limits
from wordnet_app.access import Request, full_url, project_view
from wordnet_app.forms import as_form_error
from wordnet_app.models import Project, Role
from wordnet_app.releases import releases
from wordnet_app.wordnet.health import summary_of
from wordnet_app.wordnet.loading import holds_words


class ReleaseForm(forms.Form):
    version = forms.CharField(label=_("Version"), max_length=40)
    authors = forms.CharField(
        label=_("Authors to cite"),
        required=False,
        max_length=limits.GLOSS_CHARACTERS,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text=_(
            "One a line: “Family name, Given names”, or a group. These names are published. "
            "Empty cites the publisher."
        ),
    )
    borrowed = forms.BooleanField(
        label=_("Include the hypernyms borrowed from the pivot"), required=False
    )
    drop_outside = forms.BooleanField(
        label=_("Leave out the relations that lead out of the wordnet"), required=False
    )

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(
            data, initial={"authors": "\n".join(releases.clean_authors(project, None))}
        )
        self.project = project
        if not project.pivot_id:
            del self.fields["borrowed"]
        if last := project.releases.order_by("pk").last():
            self.fields["version"].help_text = _("The last was %s.") % last.version
        else:
            self.fields["version"].help_text = _("Such as 1.0 or 2027-spring.")

    def clean_version(self) -> str:
        with as_form_error():
            releases.check_version(self.project, self.cleaned_data["version"])
        return self.cleaned_data["version"]

    def clean_authors(self) -> list[str]:
        return self.cleaned_data["authors"].splitlines()


@project_view(get=Role.VIEWER, post=Role.OWNER)
def overview(request: Request, project: Project) -> HttpResponse:
    form = ReleaseForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(releases.start_release(project, request.user, **form.cleaned_data))
    context = {
        "form": form,
        "releases": project.releases.standing().defer("changelog"),
        "job": project.jobs.under_way("release_wordnet").first(),
        "has_words": holds_words(project),
        "lexicon": project.wordnet.lexicon,
        "address": full_url(request, "public", project.slug),
    }
    if project.may_manage and context["has_words"]:
        summary = summary_of(project)
        if summary and "stale" not in summary:
            errors = {code: n for code, n in summary["findings"].items() if code.startswith("E")}
            context["outside"] = errors.pop("E401", 0)
            context["errors"] = sum(errors.values())
            if not context["outside"]:
                del form.fields["drop_outside"]
    return render(request, "releases/overview.html", context)


@project_view(get=Role.VIEWER)
def release(request: Request, project: Project, version: str) -> HttpResponse:
    context = {"release": releases.release_named(project, version)}
    return render(request, "releases/release.html", context)


@project_view(get=Role.VIEWER)
def download(request: Request, project: Project, version: str, name: str) -> FileResponse:
    return releases.download_of(releases.release_named(project, version), name)


@project_view(post=Role.OWNER)
def withdraw(request: Request, project: Project, version: str) -> HttpResponse:
    releases.withdraw(releases.release_named(project, version))
    messages.success(request, _("Release %s was withdrawn.") % version)
    return redirect("releases", project.slug)


@project_view(post=Role.OWNER)
def switch(request: Request, project: Project) -> HttpResponse:
    releases.set_public(project, request.user, request.POST.get("public") == "on")
    return redirect("releases", project.slug)
