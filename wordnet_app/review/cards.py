"""A word with the places proposed for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from pipeline.targets import Target
from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import synsets_named, synsets_of_words
from wordnet_app.models import Candidate, Decision, Project, Proposal
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.kinds import Kind, kind_of
from wordnet_app.review.reasons import Reason, reasons_for
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

FIRST_PLACES, NUMBERED_PLACES = 5, 9
CHILDREN = 4


@dataclass(eq=False)
class Place:
    proposal: Proposal
    synset: SynsetSummary | None  # none for a word that is new too, or a passage
    twin: "Place | None" = None  # the child of a hypernym that the word may be a synonym of

    @property
    def name(self) -> str:
        return self.synset.name if self.synset else self.proposal.aim.name

    @property
    def label(self) -> str:
        return self.synset.label if self.synset else self.name

    @property
    def in_pivot(self) -> bool:
        return self.proposal.aim.in_pivot

    @cached_property
    def reasons(self) -> list[Reason]:
        return reasons_for(self.proposal)

    def is_below(self, synset: SynsetSummary | None) -> bool:
        return bool(
            self.synset and synset and any(parent.pk == synset.pk for parent in self.synset.parents)
        )


@dataclass
class Card:
    candidate: Candidate
    places: list[Place]  # all that are still on offer, in order
    decisions: list[Decision] = field(default_factory=list)
    since: datetime | None = None  # the card knows of the decisions up to here

    @property
    def kind(self) -> Kind:
        return kind_of(self.candidate)

    @property
    def first_places(self) -> list[Place]:
        return self.places[:FIRST_PLACES]

    @property
    def further_places(self) -> list[Place]:
        return self.places[FIRST_PLACES:NUMBERED_PLACES]

    def places_as(self, relation: str) -> list[Place]:
        places = [place for place in self.places if place.proposal.relation == relation]
        return sorted(places, key=lambda place: -place.proposal.confidence)


def card_of(project: Project, candidate: Candidate, blind: bool = False) -> Card:
    """A `blind` card is for a second opinion, and betrays nothing of what was decided."""
    decisions = list(candidate.decisions.select_related("user").order_by("pk"))
    decided = set() if blind else {(decision.relation, decision.target) for decision in decisions}
    proposals = candidate.proposals.filter(run=candidate.run_id or 0).order_by("position")
    offered = [
        proposal for proposal in proposals if (proposal.relation, proposal.target) not in decided
    ]
    card = Card(candidate, places_of(project, offered, paths=True))
    _add_children(
        [
            place.synset
            for place in card.places[:NUMBERED_PLACES]
            if place.synset and not place.synset.gloss
        ]
    )
    twins = [place for place in card.places_as(RelationKind.SYNONYM) if not place.proposal.is_faint]
    for place in card.places_as(RelationKind.HYPERNYM):
        place.twin = next((twin for twin in twins if twin.is_below(place.synset)), None)
    if blind:
        _hide(card, {candidate.lemma, *(decision.lemma for decision in decisions)})
    else:
        card.decisions = decisions
        card.since = max((decision.made for decision in decisions), default=project.created)
    return card


def _add_children(synsets: list[SynsetSummary]) -> None:
    """They tell what a synset without a gloss means."""
    found = read_synsets((synset.pk for synset in synsets), children=CHILDREN)
    for synset in (synset for synset in synsets if synset.pk in found):
        synset.children, synset.child_count = (
            found[synset.pk].children,
            found[synset.pk].child_count,
        )


def places_of(project: Project, proposals: Sequence[Proposal], paths: bool = False) -> list[Place]:
    """Each with its target as it is now: a new word may have got a synset since the run."""
    senses = synsets_of_words(project, [one.aim.name for one in proposals if one.aim.is_new])

    def key_of(proposal: Proposal) -> int:
        # A concept's word is offered by itself, whatever else it means.
        if not proposal.aim.is_new or proposal.candidate.concept:
            return proposal.synset_id or 0
        word = normalise(proposal.aim.name), proposal.candidate.pos
        return senses.get(word, [0])[0]

    keys = list(map(key_of, proposals))
    shown = read_synsets(filter(None, keys), paths=paths)
    return [Place(proposal, shown.get(key)) for proposal, key in zip(proposals, keys, strict=True)]


def subjects_of(project: Project, candidates: Sequence[Candidate]) -> dict[int, SynsetSummary]:
    """The synset or the concept that each is about, by the candidate's key, where it has one."""
    targets = {one.pk: str(Target.pivot(one.concept)) for one in candidates if one.concept}
    concepts = synsets_named(project, targets.values())
    keys = {one.pk: one.synset_id for one in candidates if one.synset_id}
    keys |= {key: concepts[target].pk for key, target in targets.items() if target in concepts}
    synsets = read_synsets(keys.values())
    return {key: synsets[synset] for key, synset in keys.items() if synset in synsets}


def _hide(card: Card, lemmas: set[str]) -> None:
    hidden = set(map(normalise, lemmas))
    for place in card.places:
        if place.proposal.aim.is_new:
            place.synset = None
        elif synset := place.synset:
            for one in synset, *synset.children, *synset.path:
                one.members = [
                    member for member in one.members if normalise(member.lemma) not in hidden
                ]
            children = [child for child in synset.children if child.members]
            synset.child_count -= len(synset.children) - len(children)
            synset.children, synset.path = children, [step for step in synset.path if step.members]
