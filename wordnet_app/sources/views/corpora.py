from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from pipeline import limits
from pipeline.files.encodings import encoding_named
from wordnet_app.access import Request, project_view
from wordnet_app.forms import FilesField, as_form_error
from wordnet_app.models import Job, Project, Role
from wordnet_app.sources import corpora, text

NEWS_FOR, FAILURES_FOR = timedelta(minutes=2), timedelta(days=1)
MOST_NEWS = 50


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
        label=_("Column, tier or language"),
        required=False,
        max_length=200,
        help_text=_("Where a file has several. You are asked if it is unclear."),
    )
    encoding = forms.CharField(
        label=_("Encoding"),
        required=False,
        max_length=40,
        help_text=_("Such as cp1252. By default, detected."),
    )

    def clean_encoding(self) -> str:
        with as_form_error():
            return self.cleaned_data["encoding"] and encoding_named(self.cleaned_data["encoding"])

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
        choices = {"column": data["column"], "encoding": data["encoding"]}
        corpora.start_adding(project, request.user, data["uploads"], data["name"], **choices)
        return redirect("corpora", project.slug)
    if form.errors and request.htmx:
        return HttpResponse(
            " ".join(str(errors[0]) for errors in form.errors.values()), "text/plain", 422
        )
    news = _news(project, request.user)
    context = {
        "corpora": project.corpora.order_by("pk"),
        "form": form,
        "active": project.jobs.under_way("add_corpus"),
        "news": news,
        "just_added": {job.result.get("corpus") for job in news},
        "upload_bytes": limits.UPLOAD_BYTES,
        "upload_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "sources/corpora/list.html", context)


def _news(project: Project, user: User) -> list[Job]:
    """The uploads to tell of: open questions, failures until dismissed, and fresh results."""
    now = timezone.now()
    failed = Q(state=Job.State.FAILED, result={}, finished__gt=now - FAILURES_FOR)
    done = Q(state=Job.State.DONE, finished__gt=now - NEWS_FOR)
    news = Q(user=user) & (failed | done)
    if project.may_manage:
        news |= Q(result__has_key="question")
    return list(project.jobs.filter(news, kind="add_corpus").order_by("pk")[:MOST_NEWS])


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
