"""Who changed what and on what evidence, with a way back."""

from datetime import date
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from wordnet_app.access import Request, change_to_undo, project_view
from wordnet_app.forms import key_in
from wordnet_app.history.reading import differences, find_changes, people_of
from wordnet_app.history.reverting import Blocked, revert
from wordnet_app.models import Change, Entry, Project, Role, Synset

PAGE = 40


class FilterForm(forms.Form):
    word = forms.CharField(
        label=_("Word"), required=False, widget=forms.SearchInput({"dir": "auto"})
    )
    person = forms.ModelChoiceField(
        User.objects.none(),
        label=_("Person"),
        required=False,
        empty_label=_("anyone"),
        to_field_name="username",
    )
    day = forms.DateField(
        label=_("Day"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(9000, 1, 1))],
    )


@project_view(get=Role.VIEWER)
def history(request: Request, project: Project) -> HttpResponse:
    form: Any = FilterForm(request.GET)
    form.fields["person"].queryset = people_of(project)
    found = find_changes(project, **form.cleaned_data) if form.is_valid() else Change.objects.none()
    if before := key_in(request.GET, "before"):
        found = found.filter(pk__lt=before)
    changes = list(found[: PAGE + 1])
    older = changes[PAGE - 1].pk if len(changes) > PAGE else None
    context = {"form": form, "changes": changes[:PAGE], "older": older, "before": before}
    return render(request, "history/list.html", context)


def _show(
    request: Request, project: Project, pk: int, error: InputError | None = None
) -> HttpResponse:
    change = get_object_or_404(find_changes(project), pk=pk)
    lines, more = differences(change)
    context = {
        "change": change,
        "lines": lines,
        "more": more,
        "undoing": find_changes(project).filter(reverts=change).first(),
        "error": error.reason if isinstance(error, Blocked) else error,
    }
    if isinstance(error, Blocked):
        context["blocking"] = find_changes(project).filter(
            pk__in=[later.pk for later in error.changes[:PAGE]]
        )
    return render(request, "history/change.html", context, status=409 if error else 200)


@project_view(get=Role.VIEWER)
def change(request: Request, project: Project, pk: int) -> HttpResponse:
    return _show(request, project, pk)


@project_view(post=Role.REVIEWER)
def revert_change(request: Request, project: Project, pk: int) -> HttpResponse:
    change = change_to_undo(project, pk, request.user)
    try:
        messages.success(request, revert(change, request.user).summary)
    except InputError as error:
        return _show(request, project, pk, error)
    return redirect(_way_back(project, request.POST.get("next", "")))


def _way_back(project: Project, url: str) -> str:
    """The page that the button was on, unless what it showed has just been taken away."""
    home = project.get_absolute_url()
    try:
        match = (
            resolve(urlsplit(url).path)
            if url.startswith(home) and url_has_allowed_host_and_scheme(url, None)
            else None
        )
    except Resolver404:
        match = None
    model: Any = match and {"synset": Synset, "entry": Entry}.get(match.url_name or "")
    if match and model and not model.objects.filter(pk=match.kwargs["pk"]).exists():
        return reverse("wordnet", args=[project.slug])
    return url if match else reverse("history", args=[project.slug])
