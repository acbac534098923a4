"""What concept cards ask. It loads the ranker, so no page imports it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pipeline.attach.cards import Place
from pipeline.concepts.ranker import RankedWord
from pipeline.progress import Progress
from pipeline.proposing.concept_words import words_for
from pipeline.questions import ConceptSubject, Question
from pipeline.targets import Target
from wordnet_app.concepts.inventory import Listed
from wordnet_app.models import Project
from wordnet_app.models.proposal import CONCEPT, RelationKind
from wordnet_app.proposals.proposing import inputs_of
from wordnet_app.proposals.runs import settings_of
from wordnet_app.wordnet.browsing.synsets import read_synsets

WORDS_A_CARD = 9


def questions_for(
    project: Project, concepts: Sequence[Listed], progress: Progress
) -> list[Question]:
    """The surest first, as they go quickest. Those with no word to offer keep their order."""
    ids = [concept.names.id for concept in concepts]
    progress(_("Reading the wordnet and the text"))
    ranked = words_for(inputs_of(project, settings_of(project, method="ranker")), ids, progress)
    shown = read_synsets(concept.key for concept in concepts)
    questions = []
    for concept, found in zip(concepts, ranked, strict=True):
        words = found[:WORDS_A_CARD]
        questions.append(
            Question(
                CONCEPT,
                ConceptSubject(concept.names.id),
                [_place(word) for word in words],
                gloss=shown[concept.key].gloss,
                detail={"senses": {word.lemma: word.sense for word in words if word.sense}},
            )
        )
    return sorted(questions, key=lambda one: -one.places[0].confidence if one.places else 0)


def _place(word: RankedWord) -> Place:
    target = str(Target.new(word.lemma))
    return Place(RelationKind.SYNONYM.value, target, word.probability, word.reasons)
