"""Concept cards: each concept with the words that may mean it."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.attach.cards import Place
from pipeline.concepts.ranker import RankedWord
from pipeline.files.tables import write_table
from pipeline.progress import Progress
from pipeline.proposing.concept_words import words_for
from pipeline.questions import ConceptSubject, Question
from pipeline.targets import Target
from wordnet_app import jobs
from wordnet_app.concepts.choosing import Scope, check_pivot
from wordnet_app.concepts.inventory import COMMONEST, Listed
from wordnet_app.models import Job, Project, Run
from wordnet_app.models.proposal import CONCEPT, RelationKind
from wordnet_app.proposals.proposing import inputs_of
from wordnet_app.proposals.runs import settings_of
from wordnet_app.wordnet.browsing.synsets import read_synsets

WORDS_A_CARD = 9


def start_cards(project: Project, user: User, scope: Scope, most: int = COMMONEST) -> Job:
    """A request that is still waiting for its turn is not made twice."""
    check_pivot(project)
    params: dict[str, Any] = asdict(scope) | {"most": most}
    for job in project.jobs.filter(kind="propose_concepts", state=Job.State.QUEUED):
        if job.params == params:
            return job
    return jobs.start(project, user, "propose_concepts", _("Making concept cards"), **params)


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


def write_cards(run: Run, path: Path) -> None:
    """A row for each proposed word. With a verdict in each, `import_decisions` takes them."""
    proposals = run.proposals.undecided().select_related("candidate")
    rows = []
    for one in proposals.order_by("candidate__position", "position"):
        card, concept = one.candidate, str(Target.pivot(one.candidate.concept))
        word, confidence = one.aim.name, round(one.confidence, 4)
        rows.append(
            [word, card.pos, one.relation, concept, one.rank, confidence, card.lemma, card.gloss]
        )
    header = ["lemma", "pos", "relation", "synset", "rank", "confidence", "concept_word", "meaning"]
    write_table(path, header, rows, for_scripts=True)
