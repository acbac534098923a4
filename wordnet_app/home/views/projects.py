from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from wordnet_app.access import Request
from wordnet_app.exchange.archives.restoring import remove_failed_restores
from wordnet_app.exchange.importing import start_import
from wordnet_app.forms import FilesField, LanguageField, TextField
from wordnet_app.home.sample import start_dictionary_sample, start_sample
from wordnet_app.models import Candidate, Project, Role, Synset
from wordnet_app.projects.projects import UNDETERMINED, create_project, free_slug


class NewProjectForm(forms.Form):
    name = TextField(label=_("Name"), max_length=200)
    language = LanguageField(
        label=_("Language"),
        required=False,
        help_text=_("A code such as en, nb or om. Most wordnet files state it."),
    )
    wordnet = FilesField(
        label=_("Wordnet"),
        required=False,
        help_text=_(
            "WN-LMF, RDF, OMW, a spreadsheet and more. Leave it empty to start from nothing."
        ),
    )

    def clean(self) -> None:
        if self.cleaned_data.get("language") == "" and not self.cleaned_data.get("wordnet"):
            self.add_error("language", _("An empty wordnet needs a language."))


@require_http_methods(["GET", "POST"])
def projects(request: Request) -> HttpResponse:
    for job in remove_failed_restores(request.user):
        said = {"name": job.project.name, "reason": job.error}
        messages.warning(request, _("“%(name)s” was not restored. %(reason)s") % said)
    form = (
        NewProjectForm(request.POST, request.FILES)
        if request.method == "POST"
        else NewProjectForm()
    )
    if form.is_valid():
        name, language, files = (
            form.cleaned_data[field] for field in ("name", "language", "wordnet")
        )
        project = create_project(free_slug(name), language or UNDETERMINED, request.user, name)
        return redirect(start_import(project, request.user, files) if files else project)
    queued = Q(candidates__state=Candidate.State.WAITING, candidates__position__isnull=False)
    listed = [
        (project, Role(project.role).label, Synset.objects.of(project.wordnet_id).count())
        for project in Project.objects.open_to(request.user)
        .annotate(waiting=Count("candidates", filter=queued))
        .order_by("name")
    ]
    return render(request, "home/projects.html", {"projects": listed, "form": form})


@require_POST
def sample(request: Request) -> HttpResponse:
    start = start_dictionary_sample if "dictionary" in request.POST else start_sample
    return redirect(start(request.user))
