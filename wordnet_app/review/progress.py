"""How the work is going. Decisions made in bulk count towards growth, and towards nothing else."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db import connection
from django.db.models import Min, QuerySet
from django.utils import timezone

from wordnet_app.models import Candidate, Decision, Project, Proposal
from wordnet_app.models.lexicon import HYPERNYM_KINDS

LATEST_DECISIONS = 1000
PAUSE = timedelta(minutes=5)  # a longer gap between two decisions is not time at work
INSTANT = timedelta(seconds=0.25)  # a shorter one is between the rows of an imported sheet
FEWEST_FOR_PACE = 5
PLACES_ON_A_CARD = 5
BANDS = 5
DAYS, MOST_POINTS = 14, 30


def words_left(project: Project) -> int:
    return project.candidates.filter(state=Candidate.State.WAITING, position__isnull=False).count()


def words_deferred(project: Project) -> int:
    return project.candidates.filter(state=Candidate.State.DEFERRED).count()


class Recent(NamedTuple):
    user: int | None
    made: datetime
    candidate: int
    verdict: str
    relation: str
    target: str


def _by_hand(project: Project) -> QuerySet[Decision]:
    return project.decisions.filter(in_bulk=False)


def recent_decisions(project: Project) -> list[Recent]:
    rows = _by_hand(project).order_by("-made").values_list(*Recent._fields)
    return [Recent(*row) for row in rows[:LATEST_DECISIONS]]


class Pace(NamedTuple):
    """Words for each hour that one person is at work."""

    decided: float
    placed: float


def pace_of(decisions: list[Recent]) -> Pace | None:
    spent, timed = timedelta(), []
    for first, second in pairwise(sorted(decisions, key=lambda one: (one.user or 0, one.made))):
        if first.user == second.user and INSTANT <= second.made - first.made <= PAUSE:
            spent += second.made - first.made
            timed.append(second)
    decided = {one.candidate for one in timed}
    if len(decided) < FEWEST_FOR_PACE or not spent:
        return None
    placed = {one.candidate for one in timed if one.verdict == Decision.Verdict.ACCEPT}
    hours = spent / timedelta(hours=1)
    return Pace(len(decided) / hours, len(placed) / hours)


@dataclass
class Band:
    low: float
    high: float
    shown: int = 0
    accepted: int = 0
    confidence: float = 0  # summed

    @property
    def share_accepted(self) -> float | None:
        return self.accepted / self.shown if self.shown else None

    @property
    def share_expected(self) -> float | None:
        return self.confidence / self.shown if self.shown else None


def acceptance_by_band(decisions: list[Recent]) -> list[Band]:
    """Of the places on the cards that people finished. Counting only explicit rejections would flatter the model.

    A hypernym counts as accepted if the word ended up directly below it, as a synonym of its child for instance.
    Hyponyms are left out: passing them over says nothing of whether they are right.
    """
    words = {one.candidate for one in decisions if one.verdict != Decision.Verdict.JUNK}
    verdicts = Decision.objects.filter(candidate__in=words)
    words -= set(verdicts.filter(in_bulk=True).values_list("candidate", flat=True))
    accepted = set(
        verdicts.filter(verdict=Decision.Verdict.ACCEPT).values_list(
            "candidate", "relation", "target"
        )
    )
    below = verdicts.filter(synset__relations__kind__in=HYPERNYM_KINDS)
    parents = set(below.values_list("candidate", "synset__relations__target"))
    finished = (Candidate.State.PLACED, Candidate.State.UNPLACED)
    places = Proposal.objects.current().filter(
        candidate__in=words,
        candidate__state__in=finished,
        position__lte=PLACES_ON_A_CARD,
        calibrated=True,
    )
    bands = [Band(number / BANDS, (number + 1) / BANDS) for number in range(BANDS)]
    columns = "candidate", "relation", "target", "synset", "confidence"
    for word, relation, target, synset, confidence in places.exclude(
        relation="hyponym"
    ).values_list(*columns):
        band = bands[min(int(confidence * BANDS), BANDS - 1)]
        band.shown += 1
        band.accepted += (word, relation, target) in accepted or (
            relation != "synonym" and (word, synset) in parents
        )
        band.confidence += confidence
    return bands


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())


def _by_period(select: str, project: Project, starts: list[date]) -> list[tuple[int, ...]]:
    """One range of an index for each period, since SQLite would find each row's day in Python."""
    ends = [*starts[1:], timezone.localdate() + timedelta(days=1)]
    query = " UNION ALL ".join(
        f"SELECT {number}, {select} project_id = %s AND made >= %s AND made < %s"
        for number in range(len(starts))
    )
    moment = connection.ops.adapt_datetimefield_value
    values = [
        value
        for start, end in zip(starts, ends, strict=True)
        for value in (project.pk, moment(_midnight(start)), moment(_midnight(end)))
    ]
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return [row[1:] for row in sorted(cursor.fetchall())]


def decided_by_day(project: Project) -> dict[date, int]:
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]
    counts = _by_period(
        "count(DISTINCT candidate_id) FROM wordnet_app_decision WHERE NOT in_bulk AND",
        project,
        days,
    )
    return {day: count for day, (count,) in zip(days, counts, strict=True)}


def growth(project: Project) -> dict[date, tuple[int, int]]:
    """Synsets and senses gained up to the end of evenly spaced days, from before the first change until today."""
    today, first = timezone.localdate(), project.changes.aggregate(first=Min("made"))["first"]
    if first is None:
        return {}
    span = max((today - timezone.localdate(first)).days + 1, 6)
    step = -(-span // MOST_POINTS)
    ends = [today - timedelta(days=step * back) for back in reversed(range(-(-span // step) + 1))]
    select = "coalesce(sum(synsets_gained), 0), coalesce(sum(senses_gained), 0) FROM wordnet_app_change WHERE"
    totals, synsets, senses = {}, 0, 0
    for end, gained in zip(
        ends,
        _by_period(select, project, [end - timedelta(days=step - 1) for end in ends]),
        strict=True,
    ):
        totals[end] = synsets, senses = synsets + gained[0], senses + gained[1]
    return totals
