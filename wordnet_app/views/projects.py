from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from wordnet_app.access import Request
from wordnet_app.forms import LanguageField
from wordnet_app.models import Project
from wordnet_app.services.projects import create_project, free_slug


class NewProjectForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    language = LanguageField(label=_("Language"), help_text=_("A code such as en, nb or om."))


@require_http_methods(["GET", "POST"])
def projects(request: Request) -> HttpResponse:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        name = form.cleaned_data["name"]
        return redirect(create_project(free_slug(name), form.cleaned_data["language"], request.user, name))
    listed = Project.objects.open_to(request.user).order_by("name")
    return render(request, "projects/list.html", {"projects": listed, "form": form})


urlpatterns = [path("", projects, name="projects")]
