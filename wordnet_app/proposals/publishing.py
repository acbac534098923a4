"""A run's cards as the queues of new words and of unplaced synsets."""

from collections.abc import Sequence

from pipeline.attach.cards import Card
from pipeline.progress import Progress
from pipeline.questions import Question, SynsetSubject, WordSubject
from wordnet_app.candidates import publishing
from wordnet_app.models import Batch, Candidate, Run
from wordnet_app.models.proposal import UNPLACED_SYNSET, WORD


def publish(
    run: Run, cards: Sequence[Card], progress: Progress, batch: Batch | None = None
) -> None:
    """A run on listed words empties nothing."""
    questions = [_question(card) for card in cards]
    kinds = [WORD, UNPLACED_SYNSET] if run.words is None else []
    publishing.publish(run, questions, progress, kinds=kinds, batch=batch)


def add(run: Run, cards: Sequence[Card]) -> list[Candidate]:
    """To a run that is published already."""
    return publishing.add(run, [_question(card) for card in cards])


def _question(card: Card) -> Question:
    word = card.word
    if word.synset:
        return Question(
            UNPLACED_SYNSET, SynsetSubject(word.synset), card.places, "", card.frequency
        )
    subject = WordSubject(word.lemma, word.pos, word.sense)
    return Question(WORD, subject, card.places, word.gloss, card.frequency)
