from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.forms import LanguageField, SharedForm, TextField
from wordnet_app.history.changes import lock
from wordnet_app.models import Project, Role
from wordnet_app.projects import projects
from wordnet_app.projects.deleting import delete_project

DETAILS = {
    "url": "url",
    "citation": "citation",
    "publisher": "dc:publisher",
    "description": "dc:description",
}
REQUIRED_BY_LMF = ["label", "language", "email", "license", "version"]


class SettingsForm(SharedForm):
    name = TextField(label=_("Project name"), max_length=200)
    label = TextField(label=_("Lexicon's title"))
    language = LanguageField(label=_("Language"), help_text=_("A code such as en, nb or om."))
    version = TextField(
        label=_("Version"), help_text=_("An export of a changed wordnet adds a mark to this.")
    )
    email = TextField(label=_("Contact address"), required=False)
    license = TextField(
        label=_("Licence"), required=False, help_text=_("Usually the licence's web address.")
    )
    url = TextField(label=_("Home page"), required=False)
    publisher = TextField(label=_("Publisher"), required=False)
    citation = TextField(
        label=_("How to cite it"), required=False, widget=forms.Textarea({"rows": 2})
    )
    description = TextField(
        label=_("Description"), required=False, widget=forms.Textarea({"rows": 2})
    )


@project_view(get=Role.OWNER, post=Role.OWNER)
def settings(request: Request, project: Project) -> HttpResponse:
    form = SettingsForm(initial=_present(project))
    if request.method == "POST":
        with transaction.atomic():
            lock(project)
            project.refresh_from_db()
            form = SettingsForm(request.POST, initial=_present(project))
            if form.is_valid():
                _save(
                    request, project, {name: form.cleaned_data[name] for name in form.changed_data}
                )
                return redirect("settings", project.slug)
    context = {"form": form, "lexicon": project.wordnet.lexicon}
    return render(request, "projects/settings.html", context)


def _present(project: Project) -> dict[str, str]:
    lexicon = project.wordnet.lexicon
    required = {field: getattr(lexicon, field) for field in REQUIRED_BY_LMF}
    details = {field: lexicon.extra.get(attribute, "") for field, attribute in DETAILS.items()}
    return required | details | {"name": project.name}


def _save(request: Request, project: Project, edited: dict[str, str]) -> None:
    projects.rename_project(project, edited.pop("name", project.name))
    details = {DETAILS[field]: edited.pop(field) for field in DETAILS if field in edited}
    projects.describe_lexicon(project, request.user, details, **edited)
    messages.success(request, _("Saved."))


@project_view(post=Role.OWNER)
def delete(request: Request, project: Project) -> HttpResponse:
    if request.POST.get("name", "").split() != project.name.split():
        raise InputError(_("That is not the project's name, so nothing was deleted."))
    delete_project(project)
    messages.success(request, _("The project “%s” was deleted.") % project.name)
    return redirect("projects")
