"""Adding, reading and removing dictionaries."""

from typing import cast

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline import limits
from pipeline.dictionaries.wording import one_line
from wordnet_app.access import Request, project_view
from wordnet_app.forms import FilesField
from wordnet_app.models import Project, Role
from wordnet_app.models.translation import Translation
from wordnet_app.sources import translations

SENSES_A_PAGE = 50
SENSES_PREVIEWED = 8
DIRECTIONS = {"": None, "into": False, "from": True}


class DictionaryForm(forms.Form):
    file = FilesField(
        label=_("Dictionary"),
        help_text=_(
            "FieldWorks LIFT, Toolbox (MDF), wiktextract JSON Lines, FreeDict's .index with its "
            ".dict.dz, or a table with the columns lemma and translation."
        ),
    )
    direction = forms.ChoiceField(
        label=_("Its headwords are"),
        required=False,
        choices=[
            ("", _("as the file shows")),
            ("into", _("in this project's language")),
            ("from", _("in the pivot's language")),
        ],
    )


@project_view(get=Role.VIEWER, post=Role.OWNER)
def dictionaries(request: Request, project: Project) -> HttpResponse:
    form = DictionaryForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        from_pivot = DIRECTIONS[form.cleaned_data["direction"]]
        translations.start_adding(project, request.user, form.cleaned_data["file"], from_pivot)
        return redirect("translations", project.slug)
    previews = [
        (one, translations.senses_in(one.rows.order_by("pk")[:SENSES_PREVIEWED]))
        for one in translations.dictionaries_of(project).reverse()
    ]
    context = {
        "form": form,
        "previews": previews,
        "job": project.jobs.filter(kind="add_translations").order_by("pk").last(),
        "tab": "lists",
    }
    return render(request, "sources/translations/translations.html", context)


@project_view(get=Role.VIEWER)
def dictionary(request: Request, project: Project, pk: int) -> HttpResponse:
    """?q= searches it in both languages."""
    found = get_object_or_404(translations.dictionaries_of(project), pk=pk)
    rows = found.rows.order_by("pk")
    if typed := one_line(request.GET.get("q", ""))[: limits.LEMMA_CHARACTERS]:
        rows = rows.filter(
            Q(lemma__istartswith=typed)
            | Q(translation__icontains=typed)
            | Q(definition__icontains=typed)
            | Q(domains__icontains=typed)
        )
    page = Paginator(rows, SENSES_A_PAGE).get_page(request.GET.get("page"))
    context = {"dictionary": found, "page": page, "typed": typed, "tab": "lists"}
    context["senses"] = translations.senses_in(cast(QuerySet[Translation], page.object_list))
    return render(request, "sources/translations/dictionary.html", context)


@project_view(post=Role.OWNER)
def remove(request: Request, project: Project, pk: int) -> HttpResponse:
    found = get_object_or_404(translations.dictionaries_of(project), pk=pk)
    translations.remove_dictionary(found)
    messages.success(request, _("Removed %s. What was accepted from it stays.") % found.name)
    return redirect("translations", project.slug)
