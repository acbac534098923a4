"""From scored candidates to a card's places, in the order that a reviewer should see them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.attach.cards import PLACES_PER_RELATION, Place, Relation, Word
from pipeline.attach.context import FeatureContext
from pipeline.attach.folds import HYPERNYM, NEW_SYNSET, RELATIONS
from pipeline.attach.names import Names
from pipeline.attach.network import sigmoid
from pipeline.attach.ranker import Scored
from pipeline.attach.reasons import Reasons
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import largest

# Places on a card before it is scrolled. Each relation has at least as many.
SHOWN = 5
# A later place that is less likely than this is left out.
FAINT = 0.01
# A hyponym is ticked after a hypernym is chosen, so it is seldom the first thing to do.
HYPONYM_USE = 0.25


class Ranked(NamedTuple):
    exact: float  # how likely accepting it is just the thing to do
    place: Place


class PlaceSelector:
    def __init__(self, known: Taxonomy, context: FeatureContext) -> None:
        self.known, self.reasons = known, Reasons(known)
        self.names = Names(known, context)

    def places(self, scored: Scored, learned: np.ndarray) -> Iterator[list[Ranked]]:
        """For each word, its best few of each relation that the model has learned."""
        found, inventory = scored.candidates, self.known.inventory
        chances = sigmoid(scored.logits) * found.mask[:, :, None]
        chances[self.known.is_instance[found.synsets], HYPERNYM] = 0  # nothing is a kind of Oslo
        exact = chances * [1, 1, HYPONYM_USE, 1]
        if learned[NEW_SYNSET]:
            exact[:, :, HYPERNYM] = np.minimum(chances[:, :, HYPERNYM], chances[:, :, NEW_SYNSET])
        outputs = np.flatnonzero(learned[: len(RELATIONS)]).tolist()
        best = {output: largest(chances[:, :, output], PLACES_PER_RELATION) for output in outputs}
        for number, word in enumerate(scored.words):
            synsets, chosen = found.synsets[number].tolist(), []
            for output, (slots, values) in best.items():
                own = zip(slots[number].tolist(), values[number].tolist(), strict=True)
                for rank, (slot, chance) in enumerate(own):
                    if chance > (0 if rank < SHOWN else FAINT):
                        chosen.append((output, slot, chance))
            targets = {synsets[slot] for _, slot, _ in chosen}
            reasons = self.reasons.of(found.explanations, number, targets)
            ranked = []
            for output, slot, chance in chosen:
                synset = synsets[slot]
                relation = self._relation(word, output, synset)
                place = Place(relation, inventory.ids[synset], chance, reasons[synset])
                ranked.append(Ranked(exact[number, slot, output], place))
            yield ranked

    def _relation(self, word: Word, output: int, synset: int) -> Relation:
        if output == HYPERNYM and self.names.is_instance(word, synset):
            return "instance_hypernym"
        return RELATIONS[output]

    def in_order(self, ranked: list[Ranked]) -> list[Place]:
        """The likeliest action first.

        If one sense fills the card, a fair place for another takes its last line.
        """
        ranked = sorted(ranked, key=lambda one: -one.exact)
        area = {near for one in ranked[:SHOWN] for near in self._around(one.place)}
        if all(self._around(one.place) & self._around(ranked[0].place) for one in ranked[1:SHOWN]):
            for number, one in enumerate(ranked[SHOWN:], SHOWN):
                if one.exact > ranked[SHOWN - 1].exact / 2 and not self._around(one.place) & area:
                    ranked.insert(SHOWN - 1, ranked.pop(number))
                    break
        return [one.place for one in ranked]

    def _around(self, place: Place) -> set[int]:
        synset = self.known.inventory.synset_numbers[place.target]
        return self.reasons.above(synset) | {synset}
