"""A project's first page: what to do next, and how the work is going."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from wordnet_app.access import Request, project_view
from wordnet_app.history.reading import find_changes
from wordnet_app.home.stages import Readiness
from wordnet_app.models import Job, Project, Role
from wordnet_app.review import progress
from wordnet_app.review.queue import queues_of
from wordnet_app.wordnet.browsing.outline import outline_of

LATEST_CHANGES = 6
LATEST_JOBS = 10


@project_view(get=Role.VIEWER)
def home(request: Request, project: Project) -> HttpResponse:
    outline = outline_of(project)
    readiness = Readiness(project, outline)
    queues = queues_of(project)
    left = sum(queue.waiting for queue in queues)
    deferred = progress.words_deferred(project)
    recent = progress.recent_decisions(project)
    pace = progress.pace_of(recent)
    by_day = progress.decided_by_day(project) if recent else {}
    jobs = list(project.jobs.defer("params", "result").order_by("-pk")[:LATEST_JOBS])
    context = {
        "outline": outline,
        "readiness": readiness,
        "stage": readiness.stage(left, deferred),
        "queues": queues,
        "jobs": [job for job in reversed(jobs) if job.active],
        "failed": jobs[0] if jobs and jobs[0].state == Job.State.FAILED else None,
        "left": left,
        "deferred": deferred,
        "pace": pace,
        "seconds_left": pace and round(3600 * left / pace.decided),
        "today": next(reversed(by_day.values()), 0),
        "by_day": any(by_day.values()) and _chart(by_day, {_("words"): list(by_day.values())}),
        "growth": _growth(project),
        "bands": _bands(progress.acceptance_by_band(recent)) if recent else None,
        "changes": find_changes(project)[:LATEST_CHANGES],
    }
    return render(request, "home/home.html", context)


def _chart(days: dict[date, Any], series: dict[str, list]) -> dict[str, Any]:
    return {"labels": [date_format(day, "j M") for day in days], "series": series}


def _growth(project: Project) -> dict[str, Any] | None:
    totals = progress.growth(project)
    if not any(map(any, totals.values())):
        return None
    synsets, senses = map(list, zip(*totals.values(), strict=True))
    return _chart(totals, {_("senses"): senses, _("synsets"): synsets})


def _bands(bands: list[progress.Band]) -> dict[str, Any] | None:
    if not any(band.shown for band in bands):
        return None
    series = {
        _("accepted"): [band.share_accepted for band in bands],
        _("expected"): [band.share_expected for band in bands],
    }
    labels = [f"{band.low * 100:.0f}–{band.high:.0%}" for band in bands]
    return {"labels": labels, "series": series, "counts": [band.shown for band in bands]}
