"""The proposals that wait at a synset."""

from dataclasses import dataclass
from typing import Any

from pipeline.wordnet.relations import UPWARD
from wordnet_app.models import Proposal
from wordnet_app.wordnet.browsing.synsets import read_synsets

MOST_LISTED = 40


@dataclass
class Waiting:
    words: list[Proposal]  # for this place, the surest first
    places: list[Proposal]  # for the synset itself, each with a `place_name`

    @property
    def hyponyms(self) -> list[Proposal]:
        return [proposal for proposal in self.words if proposal.relation in UPWARD]

    @property
    def others(self) -> list[Proposal]:
        return [proposal for proposal in self.words if proposal.relation not in UPWARD]

    @property
    def best(self) -> list[Proposal]:
        return self.places[:2] + self.words


def waiting_at(synset: int) -> Waiting:
    undecided = Proposal.objects.undecided().select_related("candidate").defer("reasons")
    here = undecided.filter(synset=synset).order_by("-confidence")
    words = [proposal for proposal in here[:MOST_LISTED] if not proposal.is_faint]
    places: list[Any] = list(undecided.filter(candidate__synset=synset).order_by("position")[:2])
    shown = read_synsets(place.synset_id for place in places if place.synset_id)
    for place in places:
        place.place_name = (
            shown[place.synset_id].name if place.synset_id in shown else place.aim.name
        )
    return Waiting(words, places)
