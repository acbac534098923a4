from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.forms import LanguageField, TextField
from wordnet_app.models import Project, Role
from wordnet_app.projects import projects

DETAILS = {
    "url": "url",
    "citation": "citation",
    "publisher": "dc:publisher",
    "description": "dc:description",
}
REQUIRED_BY_LMF = ["label", "language", "email", "license", "version"]


class SettingsForm(forms.Form):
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
    lexicon = project.wordnet.lexicon
    initial = {field: getattr(lexicon, field) for field in REQUIRED_BY_LMF}
    initial |= {field: lexicon.extra.get(attribute, "") for field, attribute in DETAILS.items()}
    form = SettingsForm(request.POST or None, initial=initial | {"name": project.name})
    if form.is_valid():
        edited = {field: form.cleaned_data[field] for field in form.changed_data}
        projects.rename_project(project, edited.pop("name", project.name))
        details = {DETAILS[field]: edited.pop(field) for field in DETAILS if field in edited}
        projects.describe_lexicon(project, request.user, details, **edited)
        messages.success(request, _("Saved."))
        return redirect("settings", project.slug)
    return render(request, "projects/settings.html", {"form": form, "lexicon": lexicon})


@project_view(post=Role.OWNER)
def delete(request: Request, project: Project) -> HttpResponse:
    if request.POST.get("name", "").split() != project.name.split():
        raise InputError(_("That is not the project's name, so nothing was deleted."))
    projects.delete_project(project)
    messages.success(request, _("The project “%s” was deleted.") % project.name)
    return redirect("projects")
