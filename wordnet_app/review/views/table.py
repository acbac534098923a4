"""The candidates as a table, and grouped by hypernym."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import formats, timezone

from wordnet_app.access import Request, project_view
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.models import Candidate, Decision, Project, Role
from wordnet_app.review import groups
from wordnet_app.review.cards import Place, places_of
from wordnet_app.review.views.filters import ANY, FilterForm
from wordnet_app.review.views.paging import page_of
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

WORDS, WORDS_WITH_ALL_PLACES, GROUPS, RUNS = 50, 8, 4, 20


class Row(NamedTuple):
    word: Candidate
    places: list[Place]
    decisions: list[tuple[Decision, SynsetSummary | None]]


@project_view(get=Role.VIEWER)
def table(request: Request, project: Project) -> HttpResponse:
    filters, every_place = FilterForm(project, request.GET), bool(request.GET.get("all"))
    runs = project.runs.filter(published=True).order_by("-pk").values_list("pk", "created")[:RUNS]
    filters.fields["run"].widget.choices = [
        ANY,
        *((key, formats.date_format(timezone.localtime(made), "j M, H:i")) for key, made in runs),
    ]
    selection = filters.selection
    page = page_of(request, selection.words(), WORDS_WITH_ALL_PLACES if every_place else WORDS)
    proposals = selection.places_of(
        [word for word in page.rows if word.state in Candidate.OPEN], first_only=not every_place
    )
    places = defaultdict(list)
    for place in places_of(project, [one for few in proposals.values() for one in few]):
        places[place.proposal.candidate_id].append(place)
    decisions = _decisions(project, page.rows)
    wordnets = (project.wordnet_id, project.pivot_id)
    context = {
        "filters": filters,
        "page": page,
        "rows": [Row(word, places[word.pk], decisions[word.pk]) for word in page.rows],
        "subtree": [
            one
            for one in read_synsets(filter(None, [selection.synset])).values()
            if one.wordnet_id in wordnets
        ],
        "since": timezone.now().isoformat(),
    }
    return render(request, "review/candidates/table.html", context)


def _decisions(
    project: Project, words: Sequence[Candidate]
) -> dict[int, list[tuple[Decision, SynsetSummary | None]]]:
    """What was decided of each word that is no longer open, without the rejections of single places."""
    closed = [word.pk for word in words if word.state not in Candidate.OPEN]
    decisions = (
        Decision.objects.filter(candidate__in=closed)
        .exclude(verdict=Decision.Verdict.REJECT)
        .order_by("pk")
    )
    keys = {
        target: row.pk
        for target, row in synsets_named(project, [one.target for one in decisions]).items()
    }
    shown, found = read_synsets(keys.values()), defaultdict(list)
    for decision in decisions:
        found[decision.candidate_id].append((decision, shown.get(keys.get(decision.target, 0))))
    return found


@project_view(get=Role.VIEWER)
def count(request: Request, project: Project) -> HttpResponse:
    """Asked for after the table is shown, since a filter may have to try every word."""
    return render(
        request,
        "review/candidates/count.html",
        {"count": FilterForm(project, request.GET).selection.words().count()},
    )


@project_view(get=Role.VIEWER)
def subtrees(request: Request, project: Project) -> HttpResponse:
    keys = search_synsets(project.wordnet_id, request.GET.get("under", ""), most=8)
    return render(
        request, "review/candidates/subtrees.html", {"found": read_synsets(keys).values()}
    )


@project_view(get=Role.VIEWER)
def grouped(request: Request, project: Project) -> HttpResponse:
    filters = FilterForm(project, request.GET)
    least = filters.selection.confidence / 100
    page = page_of(request, groups.group_sizes(project, least), GROUPS)
    context = {
        "filters": filters,
        "page": page,
        "groups": groups.groups(project, page.rows, least),
    }
    return render(
        request, "review/candidates/groups.html", context | {"since": timezone.now().isoformat()}
    )
