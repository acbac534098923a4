"""How the work is going. Decisions made in bulk count towards growth, and towards nothing else."""

import math
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from pipeline.wordnet.relations import UPWARD
from wordnet_app.db import periods
from wordnet_app.models import Candidate, Decision, Project, Proposal
from wordnet_app.models.proposal import UNPLACED_SYNSET, WORD

LATEST_DECISIONS = 1000
PAUSE = timedelta(minutes=5)  # a longer gap between two decisions is not time at work
INSTANT = timedelta(seconds=0.25)  # a shorter one is between the rows of an imported sheet
FEWEST_FOR_PACE = 5
PLACES_ON_A_CARD = 5
BANDS = 5
DAYS, FEWEST_DAYS, MOST_POINTS = 14, 6, 30


def words_deferred(project: Project) -> int:
    return project.candidates.filter(state=Candidate.State.DEFERRED).count()


class Recent(NamedTuple):
    user: int | None
    made: datetime
    candidate: int
    verdict: str
    state: str  # its candidate's, now

    @property
    def decides(self) -> bool:
        """Rejecting a place decides nothing, unless no place was left."""
        return self.verdict != Decision.Verdict.REJECT or self.state == Candidate.State.UNPLACED


DECIDING = ~Q(verdict=Decision.Verdict.REJECT) | Q(candidate__state=Candidate.State.UNPLACED)


def latest_of(decisions: QuerySet[Decision], most: int) -> list[Recent]:
    columns = "user", "made", "candidate", "verdict", "candidate__state"
    return [Recent(*row) for row in decisions.order_by("-made").values_list(*columns)[:most]]


def recent_decisions(project: Project) -> list[Recent]:
    return latest_of(project.decisions.filter(in_bulk=False), LATEST_DECISIONS)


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
    decided = {one.candidate for one in timed if one.decides}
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
    """Of the places on finished cards. Counting only explicit rejections would flatter the model.

    A hypernym counts as accepted if the word ended up directly below it, as a synonym of its child
    for instance. Hyponyms are left out: passing them over says nothing of whether they are right.
    """
    words = {one.candidate for one in decisions if one.verdict != Decision.Verdict.JUNK}
    verdicts = Decision.objects.filter(candidate__in=words)
    words -= set(verdicts.filter(in_bulk=True).values_list("candidate", flat=True))
    accepted = set(
        verdicts.filter(verdict=Decision.Verdict.ACCEPT).values_list(
            "candidate", "relation", "target"
        )
    )
    below = verdicts.filter(synset__relations__kind__in=UPWARD)
    parents = set(below.values_list("candidate", "synset__relations__target"))
    finished = (Candidate.State.PLACED, Candidate.State.UNPLACED)
    places = Proposal.objects.current().filter(
        candidate__in=words,
        candidate__state__in=finished,
        candidate__kind__in=[WORD, UNPLACED_SYNSET],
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


def decided_by_day(project: Project) -> dict[date, int]:
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]
    return dict(zip(days, periods.words_decided(project.pk, days), strict=True))


def growth(project: Project) -> dict[date, tuple[int, int]]:
    """Synsets and senses gained by the end of evenly spaced days, from before the first change."""
    today = timezone.localdate()
    first = project.changes.aggregate(first=Min("made"))["first"]
    if first is None:
        return {}
    span = max((today - timezone.localdate(first)).days + 1, FEWEST_DAYS)
    step = math.ceil(span / MOST_POINTS)
    points = math.ceil(span / step) + 1
    ends = [today - timedelta(days=step * back) for back in reversed(range(points))]
    starts = [end - timedelta(days=step - 1) for end in ends]
    gains = periods.synsets_and_senses_gained(project.pk, starts)
    totals, synsets, senses = {}, 0, 0
    for end, (more_synsets, more_senses) in zip(ends, gains, strict=True):
        synsets += more_synsets
        senses += more_senses
        totals[end] = synsets, senses
    return totals
