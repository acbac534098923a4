"""Many words at a time: those proposed under one hypernym, and all that the model is sure of."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet, Sum

from wordnet_app.models import Candidate, Project, Proposal
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.cards import Place, places_of
from wordnet_app.review.selection import Selection

WORDS_AT_ONCE = 5000  # other reviewers wait while a batch is written
WORDS_IN_A_GROUP = 40


class Member(NamedTuple):
    proposal: Proposal
    rival: Place | None  # the word's first place, where that is another

    @property
    def ticked(self) -> bool:
        """To begin with. So accepting a group unread takes no word that is more likely wrong than right."""
        return not self.rival and (self.proposal.is_likely or not self.proposal.calibrated)


class Group(NamedTuple):
    place: Place
    size: int
    members: list[Member]


def group_sizes(project: Project, least: float) -> QuerySet[Any]:
    """(target, words) for each likeliest hypernym, first the one with the most that are likely right."""
    sizes = _likeliest(project, least).values_list("target").annotate(words=Count("*"))
    return sizes.alias(likely_right=Sum("confidence")).order_by("-likely_right", "target")


def groups(project: Project, sizes: Sequence[tuple[str, int]], least: float) -> list[Group]:
    proposals = _lightly(_likeliest(project, least)).order_by("-confidence", "pk")
    found = {
        target: list(proposals.filter(target=target)[:WORDS_IN_A_GROUP]) for target, _size in sizes
    }
    members = {target: group for target, group in found.items() if group}
    doubted = [one.candidate_id for group in members.values() for one in group if one.position > 1]
    firsts = _lightly(Proposal.objects.undecided().filter(candidate__in=doubted, position=1))
    rivals = {place.proposal.candidate_id: place for place in places_of(project, list(firsts))}
    places = places_of(project, [group[0] for group in members.values()], paths=True)
    return [
        Group(
            place, dict(sizes)[target], [Member(one, rivals.get(one.candidate_id)) for one in group]
        )
        for place, (target, group) in zip(places, members.items(), strict=True)
    ]


def _lightly(proposals: QuerySet[Proposal]) -> QuerySet[Proposal]:
    shown = (
        "position",
        "relation",
        "target",
        "synset",
        "confidence",
        "calibrated",
        "candidate__lemma",
        "candidate__pos",
    )
    return proposals.select_related("candidate").only(*shown)


def _likeliest(project: Project, least: float) -> QuerySet[Proposal]:
    """Read from one index, less the few that are settled: a join to each word would take several times as long."""
    likeliest = Proposal.objects.filter(relation=RelationKind.HYPERNYM, rank=1)
    settled = project.candidates.filter(state__in=set(Candidate.State) - {Candidate.State.WAITING})
    same = {
        "candidate__proposals__relation": F("relation"),
        "candidate__proposals__target": F("target"),
    }
    decided = project.decisions.filter(candidate__state=Candidate.State.WAITING, **same).values(
        "candidate__proposals"
    )
    found = likeliest.filter(run=project.run_id or 0, confidence__gte=least)
    return found.exclude(candidate__in=settled).exclude(pk__in=decided)


class Sure(NamedTuple):
    places: list[tuple[int, str, str, float]]  # candidate, relation, target, confidence
    more: bool  # than one batch takes

    @property
    def likely_wrong(self) -> int:
        return round(sum(1 - confidence for *_place, confidence in self.places))


def sure_of(selection: Selection) -> Sure:
    """One place for each word."""
    best: dict[int, Any] = {}
    for place in (
        selection.sure_places()
        .values_list("candidate", "relation", "target", "confidence")
        .iterator()
    ):
        if len(best) == WORDS_AT_ONCE and place[0] not in best:
            return Sure(list(best.values()), more=True)
        best.setdefault(place[0], place)
    return Sure(list(best.values()), more=False)
