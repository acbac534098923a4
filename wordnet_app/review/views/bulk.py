"""Deciding many words at once, and undoing that."""

import re
from datetime import datetime

from django import forms
from django.contrib import messages
from django.db.models import Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in
from wordnet_app.models import Decision, Project, Proposal, Role
from wordnet_app.review import groups
from wordnet_app.review.cards import places_of
from wordnet_app.review.deciding import ACCEPT, Choice, Outcome, decide_many
from wordnet_app.review.views.filters import FilterForm

TICK = re.compile(r"([0-9]{1,9}) (\w*) (.*)")
USUAL_CONFIDENCE = 90
LEAST_SURE_SHOWN, REFUSALS_SHOWN = 10, 5


@project_view(post=Role.REVIEWER)
def ticked(request: Request, project: Project) -> HttpResponse:
    """A tick's value is its candidate's key, its relation and its target, with spaces between."""
    verdict, since = request.POST.get("verdict", ""), _since(request)
    if verdict not in Decision.Verdict.values:
        raise InputError(_("The verdict must be accept, reject or junk."))
    places = [
        found.groups()
        for place in request.POST.getlist("place")
        if (found := TICK.fullmatch(place))
    ]
    words = project.candidates.in_bulk([key for key, _relation, _target in places])
    choices = [
        Choice(words[int(key)], verdict, relation, target, since=since)
        for key, relation, target in places
        if int(key) in words
    ]
    if choices:
        _report(request, project, decide_many(project, request.user, choices))
    else:
        messages.warning(request, _("Tick some words first."))
    return _back(request, project)


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def sure(request: Request, project: Project) -> HttpResponse:
    """Accept all above a confidence, having seen how many that is."""
    asked = request.GET.copy()
    if not key_in(asked, "confidence"):
        asked["confidence"] = str(USUAL_CONFIDENCE)
    filters = FilterForm(project, asked)
    found = (
        groups.sure_of(filters.selection)
        if filters.selection.confidence
        else groups.Sure([], more=False)
    )
    latest_run = project.runs.filter(published=True).aggregate(last=Max("pk", default=0))["last"]
    if request.method == "POST":
        has_grown = len(found.places) > key_in(request.POST, "shown")
        if has_grown or key_in(request.POST, "shown_run") != latest_run:
            messages.warning(
                request, _("The proposals have changed. Look at the new figures, then accept.")
            )
            return redirect(request.get_full_path())
        words = project.candidates.only("project", "lemma").in_bulk(
            [place[0] for place in found.places]
        )
        since = _since(request)
        choices = [
            Choice(words[key], ACCEPT, relation, target, since=since)
            for key, relation, target, _c in found.places
        ]
        least = f"{filters.selection.confidence}%"
        _report(request, project, decide_many(project, request.user, choices, all_from=least))
        return _back(request, project)
    last = Q(pk__in=[])
    for key, relation, target, _confidence in found.places[-LEAST_SURE_SHOWN:]:
        last |= Q(candidate=key, relation=relation, target=target)
    least_sure = (
        Proposal.objects.current().filter(last).select_related("candidate").order_by("-confidence")
    )
    context = {
        "filters": filters,
        "sure": found,
        "latest_run": latest_run,
        "least_sure": places_of(project, list(least_sure)),
    }
    return render(
        request, "review/candidates/sure.html", context | {"since": timezone.now().isoformat()}
    )


def _since(request: Request) -> datetime | None:
    try:
        return forms.DateTimeField(required=False).clean(request.POST.get("since"))
    except forms.ValidationError as error:
        raise InputError(_("The page is out of date. Reload it.")) from error


def _report(request: Request, project: Project, outcome: Outcome) -> None:
    context = {"outcome": outcome, "refused": outcome.refused[:REFUSALS_SHOWN]}
    level = messages.WARNING if outcome.refused or not outcome.change else messages.SUCCESS
    undo = f"undo:{outcome.change.pk}" if outcome.change else ""
    messages.add_message(
        request, level, render_to_string("review/candidates/outcome.html", context, request), undo
    )


def _back(request: Request, project: Project) -> HttpResponse:
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if is_ours else reverse("candidates", args=[project.slug]))
