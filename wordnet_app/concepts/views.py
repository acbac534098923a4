"""The coverage of the pivot, and the ways from it to concept cards."""

from pathlib import Path

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.files.folders import scratch_folder
from pipeline.wordnet.concept_lists import read_concept_list
from pipeline.wordnet.report import Report
from wordnet_app.access import Request, project_view
from wordnet_app.concepts import choosing
from wordnet_app.concepts.cards import start_cards
from wordnet_app.concepts.choosing import THE_COMMONEST, THE_WHOLE_PIVOT, Scope
from wordnet_app.concepts.coverage import Coverage
from wordnet_app.models import Candidate, Project, Role
from wordnet_app.models.proposal import CONCEPT
from wordnet_app.models.storable import storable
from wordnet_app.sources.translations import dictionaries_of
from wordnet_app.wordnet import pivots


class ConceptListForm(forms.Form):
    file = forms.FileField(
        label=_("A list of concepts"),
        help_text=_(
            "An ILI or a Princeton offset on each line, as in OMW's list of 5,000 core concepts."
        ),
    )


@project_view(get=Role.VIEWER)
def coverage(request: Request, project: Project) -> HttpResponse:
    """?among= is the commonest concepts, all of them, or the key of a list."""
    if not project.pivot_id:
        return render(request, "concepts/no_pivot.html")
    lists = list(project.concept_lists.defer("concepts").order_by("pk"))
    tabs: dict[str, object] = {str(one.pk): one.name for one in lists}
    tabs |= {THE_COMMONEST: _("The commonest"), THE_WHOLE_PIVOT: _("The whole pivot")}
    among = request.GET.get("among", "")
    among = among if among in tabs else next(iter(tabs))
    concepts = choosing.concepts_in(project, Scope(among))
    covered = Coverage(project)
    cards = project.candidates.filter(kind=CONCEPT, state=Candidate.State.WAITING)
    context = {
        "tabs": tabs,
        "among": among,
        "listed": next((one for one in lists if str(one.pk) == among), None),
        "tally": covered.tally(concepts),
        "fields": covered.by_field(concepts),
        "waiting": cards.exclude(position=None).count(),
        "job": project.jobs.under_way("propose_concepts").first(),
        "warning": "" if pivots.has_ilis(project.pivot_id) else pivots.lack_of_ilis(),
        "has_dictionary": dictionaries_of(project).exists(),
        "form": ConceptListForm(),
    }
    return render(request, "concepts/coverage.html", context)


@project_view(post=Role.REVIEWER)
def make_cards(request: Request, project: Project) -> HttpResponse:
    typed = {name: storable(request.POST.get(name, "")) for name in ("among", "field", "under")}
    scope = Scope(typed["among"] or THE_WHOLE_PIVOT, typed["field"], typed["under"])
    return redirect(start_cards(project, request.user, scope))


@project_view(post=Role.OWNER)
def add_list(request: Request, project: Project) -> HttpResponse:
    form = ConceptListForm(request.POST, request.FILES)
    if not form.is_valid():
        raise InputError(_("Choose a file that lists some concepts."))
    upload, report = form.cleaned_data["file"], Report()
    with scratch_folder() as folder:
        copy = Path(folder, "the list")
        with copy.open("wb") as stream:
            stream.writelines(upload.chunks())
        listed = choosing.add_list(project, storable(upload.name), read_concept_list(copy), report)
    for line in report.lines():
        messages.warning(request, line)
    return redirect(reverse("concepts", args=[project.slug], query={"among": listed.pk}))


@project_view(post=Role.OWNER)
def remove_list(request: Request, project: Project, pk: int) -> HttpResponse:
    listed = get_object_or_404(project.concept_lists, pk=pk)
    listed.delete()
    messages.success(request, _("Removed %s. Its concepts keep their words.") % listed.name)
    return redirect("concepts", project.slug)
