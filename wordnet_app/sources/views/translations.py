"""Bilingual word lists, and the pivot's concepts that have no word."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role, Synset
from wordnet_app.sources import translations
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.pivoting import counterparts


class ListForm(forms.Form):
    file = forms.FileField(
        label=_("Word list"),
        help_text=_(
            "A CSV, TSV or XLSX table with the columns lemma, translation and, if you have it, pos. "
            "Give a word's translations on rows of their own or between commas, the usual one first."
        ),
    )


@project_view(get=Role.VIEWER, post=Role.OWNER)
def word_lists(request: Request, project: Project) -> HttpResponse:
    form = ListForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        jobs.start(
            project,
            request.user,
            "add_translations",
            str(_("Adding translations")),
            [form.cleaned_data["file"]],
        )
        return redirect("translations", project.slug)
    job = project.jobs.filter(kind="add_translations").order_by("pk").last()
    context = {
        "form": form,
        "lists": list(translations.lists_of(project)),
        "job": job,
        "tab": "lists",
    }
    return render(request, "sources/translations/translations.html", context)


@project_view(post=Role.OWNER)
def remove(request: Request, project: Project, pk: int) -> HttpResponse:
    translations.remove_list(found := get_object_or_404(translations.lists_of(project), pk=pk))
    messages.success(request, _("Removed %s. What was accepted from it stays.") % found.name)
    return redirect("translations", project.slug)


@project_view(get=Role.VIEWER)
def gaps(request: Request, project: Project) -> HttpResponse:
    """?q= searches the pivot."""
    keys = search_synsets(project.pivot_id, request.GET.get("q", "")) if project.pivot_id else []
    ours, marked = (
        counterparts(project.wordnet_id, keys),
        translations.gaps_of(project).order_by("-pk"),
    )
    page = Paginator(marked.values_list("pk", flat=True), 50).get_page(request.GET.get("page"))
    shown = read_synsets([*keys, *(own.pk for own in ours.values()), *page], paths=True)
    wordless = set(
        marked.filter(pk__in=[own.pk for own in ours.values()]).values_list("pk", flat=True)
    )
    found = [(shown[key], shown[ours[key].pk] if key in ours else None) for key in keys]
    context = {
        "found": found,
        "wordless": wordless,
        "page": page,
        "gaps": [shown[key] for key in page],
        "tab": "gaps",
    }
    return render(request, "sources/translations/gaps.html", context)


@project_view(post=Role.REVIEWER)
def mark(request: Request, project: Project, pk: int) -> HttpResponse:
    translations.mark_gap(
        project, request.user, get_object_or_404(Synset, wordnet=project.pivot_id or 0, pk=pk)
    )
    messages.success(request, _("Marked as having no word. History can undo it."))
    return redirect(reverse("gaps", args=[project.slug], query={"q": request.GET.get("q", "")}))
