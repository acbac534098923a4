"""The candidates as a table, and grouped by hypernym."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import formats, timezone

from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_view
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.models import Candidate, Decision, Project, Role
from wordnet_app.models.proposal import WORD
from wordnet_app.review import groups, queue
from wordnet_app.review.cards import Place, places_of, subjects_of
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.opinions.blindness import hidden_from
from wordnet_app.review.selection import Selection
from wordnet_app.review.views.filters import ANY, FilterForm
from wordnet_app.review.views.paging import page_of
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

WORDS, WORDS_WITH_ALL_PLACES, GROUPS, RUNS, SUBTREES = 50, 8, 4, 20, 8


class Line(NamedTuple):
    """One candidate in the table."""

    word: Candidate
    subject: SynsetSummary | None
    places: list[Place]
    decisions: list[tuple[Decision, SynsetSummary | None]]
    # What became of it waits for the reader's second opinion.
    hidden: bool

    @property
    def gloss(self) -> str:
        return self.subject.meaning if self.subject else self.word.gloss

    @property
    def state_label(self) -> object:
        return kind_of(self.word).state_label(self.word.state)


@project_view(get=Role.VIEWER)
def table(request: Request, project: Project) -> HttpResponse:
    filters = FilterForm(project, request.GET)
    selection = filters.selection
    context: dict[str, Any] = {"filters": filters, "queues": queue.queues_of(project)}
    runs = project.runs.filter(published=True).order_by("-pk").values_list("pk", "created")[:RUNS]
    filters.fields["run"].widget.choices = [
        ANY,
        *((key, formats.date_format(timezone.localtime(made), "j M, H:i")) for key, made in runs),
    ]
    if (typed := request.GET.get("under", "").strip()) and not selection.synset:
        found = _subtrees(project, typed)
        meant = [one for one in found if search_key(typed) in map(search_key, one.lemmas)] or found
        if len(meant) == 1:
            query = request.GET.copy()
            del query["under"]
            query["synset"] = str(meant[0].pk)
            return redirect(f"{request.path}?{query.urlencode()}")
        # No rows, since none can be said to match.
        context |= {"under": typed, "found": found}
        return render(request, "review/candidates/table.html", context)

    every_place = bool(request.GET.get("all"))
    page = page_of(request, selection.words(), WORDS_WITH_ALL_PLACES if every_place else WORDS)
    subtree = read_synsets(filter(None, [selection.synset])).values()
    context |= {
        "page": page,
        "rows": _lines(request, selection, page.rows, every_place),
        "subtree": [
            one for one in subtree if one.wordnet_id in (project.wordnet_id, project.pivot_id)
        ],
        "takes_junk": all(kind_of(word).takes_junk for word in page.rows),
        "since": timezone.now().isoformat(),
    }
    return render(request, "review/candidates/table.html", context)


def _lines(
    request: Request, selection: Selection, words: Sequence[Candidate], every_place: bool
) -> list[Line]:
    project = selection.project
    open_words = [word for word in words if word.state in Candidate.OPEN]
    proposals = selection.places_of(open_words, first_only=not every_place)
    places = defaultdict(list)
    for place in places_of(project, [one for few in proposals.values() for one in few]):
        places[place.proposal.candidate_id].append(place)
    decisions, subjects = _decisions(project, words), subjects_of(project, words)
    hidden = hidden_from(project, request.user, [word.pk for word in words])
    return [
        Line(word, subjects.get(word.pk), places[word.pk], decisions[word.pk], word.pk in hidden)
        for word in words
    ]


def _decisions(
    project: Project, words: Sequence[Candidate]
) -> dict[int, list[tuple[Decision, SynsetSummary | None]]]:
    """What was decided of each that is no longer open, without the rejections of single places."""
    closed = [word.pk for word in words if word.state not in Candidate.OPEN]
    decisions = Decision.objects.filter(candidate__in=closed).order_by("pk")
    decisions = decisions.exclude(verdict=Decision.Verdict.REJECT)
    rows = synsets_named(project, [one.target for one in decisions])
    shown = read_synsets(row.pk for row in rows.values())
    found = defaultdict(list)
    for decision in decisions:
        row = rows.get(decision.target)
        found[decision.candidate_id].append((decision, shown.get(row.pk) if row else None))
    return found


def _subtrees(project: Project, typed: str) -> list[SynsetSummary]:
    """Places in the pivot have subtrees too."""
    wordnets = filter(None, [project.wordnet_id, project.pivot_id])
    keys = [key for wordnet in wordnets for key in search_synsets(wordnet, typed, most=SUBTREES)]
    return list(read_synsets(keys).values())


@project_view(get=Role.VIEWER)
def count(request: Request, project: Project) -> HttpResponse:
    """Asked for after the table is shown, since a filter may have to try every word."""
    selection = FilterForm(project, request.GET).selection
    context = {"count": selection.words().count(), "of_words": selection.one_kind == WORD}
    return render(request, "review/candidates/count.html", context)


@project_view(get=Role.VIEWER)
def subtrees(request: Request, project: Project) -> HttpResponse:
    found = _subtrees(project, request.GET.get("under", ""))
    return render(request, "review/candidates/subtrees.html", {"found": found})


@project_view(get=Role.VIEWER)
def grouped(request: Request, project: Project) -> HttpResponse:
    filters = FilterForm(project, request.GET)
    page = page_of(request, groups.group_sizes(filters.selection), GROUPS)
    context = {
        "filters": filters,
        "page": page,
        "groups": groups.groups(filters.selection, page.rows),
        "queues": queue.queues_of(project),
    }
    return render(
        request, "review/candidates/groups.html", context | {"since": timezone.now().isoformat()}
    )
