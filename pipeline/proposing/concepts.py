"""The pivot's concepts as places: a word joins one, whether or not the wordnet has it yet."""

from collections.abc import Mapping, Sequence

from pipeline.attach import matrices as mx
from pipeline.attach.cards import PLACES_PER_RELATION, Place, Word
from pipeline.proposing.models import Models
from pipeline.targets import Target

ALWAYS_OFFERED = 5  # of a word's concepts
FAINT = 0.01  # a later one that is less likely than this is left out
SPARE = 5  # more are ranked, since some may be gaps or the word's own


def concept_places(
    words: Sequence[Word], class_chances: Mapping[Word, float], models: Models
) -> dict[Word, list[Place]]:
    translating, ranker = models.inputs.translating, models.concept_ranker
    assert translating
    # Where two of the wordnet's synsets are linked to one concept, the first.
    own_synsets = {concept: synset for synset, concept in reversed(list(translating.links.items()))}
    gaps, links = set(translating.gaps), ranker.known.links_of(words)
    ranked = ranker.concepts_for(words, PLACES_PER_RELATION + SPARE)
    found = {}
    for number, (word, concepts) in enumerate(zip(words, ranked, strict=True)):
        linked = {ranker.pivot.ids[concept] for concept in mx.in_row(links, number)}
        places: list[Place] = []
        for concept, probability, reasons in concepts:
            probability *= class_chances.get(word, 1)
            is_faint = probability < FAINT and len(places) >= ALWAYS_OFFERED
            if not (is_faint or concept in gaps or concept in linked):
                target = own_synsets.get(concept) or str(Target.pivot(concept))
                places.append(Place("synonym", target, probability, reasons))
        found[word] = places[:PLACES_PER_RELATION]
    return found
