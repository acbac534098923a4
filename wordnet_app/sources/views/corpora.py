from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from pipeline import limits
from wordnet_app.access import Request, project_view
from wordnet_app.forms import FilesField
from wordnet_app.models import Job, Project, Role
from wordnet_app.sources import corpora, text

NEWS_FOR = timedelta(minutes=2)


class CorpusForm(forms.Form):
    uploads = FilesField(
        label=_("Drop files here, or choose them"), required=False, allow_empty_file=True
    )
    text = forms.CharField(
        label=_("Or paste text"), required=False, widget=forms.Textarea({"rows": 3, "dir": "auto"})
    )
    name = forms.CharField(
        label=_("Name"), required=False, max_length=200, help_text=_("By default, the file's.")
    )
    column = forms.CharField(
        label=_("Text column"),
        required=False,
        max_length=200,
        help_text=_("For a table or JSON. By default, the one that plainly holds the text."),
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if pasted := data.get("text"):
            data["name"] = data.get("name") or (
                "" if data.get("uploads") else Truncator(pasted[:60]).words(5)
            )
            data.setdefault("uploads", []).append(
                ContentFile(pasted.encode("utf-8-sig"), "pasted.txt")
            )
        if not data.get("uploads"):
            raise forms.ValidationError(_("Choose some files, or paste some text."))
        return data


@project_view(get=Role.VIEWER, post=Role.OWNER)
def corpus_list(request: Request, project: Project) -> HttpResponse:
    form = CorpusForm(request.POST, request.FILES) if request.method == "POST" else CorpusForm()
    if form.is_valid():
        data = form.cleaned_data
        corpora.start_adding(
            project, request.user, data["uploads"], data["name"], column=data["column"]
        )
        return HttpResponse(status=204) if request.htmx else redirect("corpora", project.slug)
    if form.errors and request.htmx:
        return HttpResponse(
            " ".join(str(errors[0]) for errors in form.errors.values()), "text/plain", 422
        )
    latest = list(project.jobs.filter(kind="add_corpus").order_by("-pk")[:10])
    last = latest[0] if latest and not latest[0].active else None
    context = {
        "corpora": project.corpora.order_by("pk"),
        "form": form,
        "active": [job for job in reversed(latest) if job.active],
        "last": last,
        "recent": last and last.finished and last.finished > timezone.now() - NEWS_FOR,
        "upload_bytes": limits.UPLOAD_BYTES,
        "upload_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "sources/corpora/list.html", context)


@project_view(post=Role.OWNER)
def choose_column(request: Request, project: Project, pk: int) -> HttpResponse:
    asked = get_object_or_404(project.jobs, pk=pk, kind="add_corpus", state=Job.State.DONE)
    if (column := request.POST.get("column")) in asked.result.get("columns", []):
        corpora.start_adding(project, request.user, [], asked.params["name"], column=column)
    return redirect("corpora", project.slug)


@project_view(get=Role.VIEWER)
def coverage(request: Request, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    return render(
        request,
        "sources/corpora/coverage.html",
        {"coverage": text.coverage_of(corpus), "often": text.OFTEN},
    )


@project_view(post=Role.OWNER)
def remove(request: Request, project: Project, pk: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=pk)
    corpora.remove_corpus(corpus)
    messages.success(request, _("Removed %s.") % corpus.name)
    return redirect("corpora", project.slug)
