"""Many words at a time: those proposed under one hypernym, and all that the model is sure of."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from wordnet_app.models import Candidate, Proposal
from wordnet_app.models.proposal import LIKELY, RelationKind
from wordnet_app.review.cards import Place, places_of, subjects_of
from wordnet_app.review.selection import Selection

WORDS_AT_ONCE = 5000  # so many are written within a request
WORDS_IN_A_GROUP = 40


class Member(NamedTuple):
    proposal: Proposal
    rival: Place | None  # the word's first place, where that is another
    gloss: str  # its synset's, or its own

    @property
    def ticked(self) -> bool:
        """To begin with. So accepting a group unread takes no word that is likelier wrong."""
        return not self.rival and self.proposal.confidence >= LIKELY


class Group(NamedTuple):
    place: Place
    size: int
    members: list[Member]


def group_sizes(selection: Selection) -> QuerySet[Any]:
    """(target, words) for each likeliest hypernym, first that with the most likely right."""
    sizes = _likeliest(selection).values_list("target").annotate(words=Count("*"))
    return sizes.alias(likely_right=Sum("confidence")).order_by("-likely_right", "target")


def groups(selection: Selection, sizes: Sequence[tuple[str, int]]) -> list[Group]:
    project = selection.project
    proposals = _lightly(_likeliest(selection)).order_by("-confidence", "pk")
    found = {
        target: list(proposals.filter(target=target)[:WORDS_IN_A_GROUP]) for target, _size in sizes
    }
    members = {target: group for target, group in found.items() if group}
    doubted = [one.candidate_id for group in members.values() for one in group if one.position > 1]
    firsts = _lightly(Proposal.objects.undecided().filter(candidate__in=doubted, position=1))
    rivals = {place.proposal.candidate_id: place for place in places_of(project, list(firsts))}
    places = places_of(project, [group[0] for group in members.values()], paths=True)
    words = [one.candidate for group in members.values() for one in group]
    subjects = subjects_of(project, words)

    def member(proposal: Proposal) -> Member:
        word = proposal.candidate
        gloss = subjects[word.pk].meaning if word.pk in subjects else word.gloss
        return Member(proposal, rivals.get(word.pk), gloss)

    return [
        Group(place, dict(sizes)[target], list(map(member, group)))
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
        "candidate__synset",
        "candidate__concept",
        "candidate__gloss",
        "operation",
    )
    return proposals.select_related("candidate").only(*shown)


def _likeliest(selection: Selection) -> QuerySet[Proposal]:
    """Read from one index, less those that are out: a join to each word is several times slower."""
    project = selection.project
    is_in = Q(state=Candidate.State.WAITING, position__isnull=False)
    if selection.one_kind:
        is_in &= Q(kind=selection.one_kind)
    same = {
        "candidate__proposals__relation": F("relation"),
        "candidate__proposals__target": F("target"),
    }
    decided = project.decisions.filter(candidate__state=Candidate.State.WAITING, **same)
    runs = list(project.runs.filter(published=True).values_list("pk", flat=True))
    found = Proposal.objects.filter(relation=RelationKind.HYPERNYM, rank=1, run__in=runs)
    found = found.filter(confidence__gte=selection.confidence / 100)
    if selection.batch:
        found = found.filter(candidate__in=selection.words().order_by().values("pk"))
    found = found.exclude(candidate__in=project.candidates.exclude(is_in))
    return found.exclude(pk__in=decided.values("candidate__proposals"))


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
