"""A run on a word list makes a batch, and any other run renews the batches."""

from dataclasses import astuple

from django.db import transaction
from django.utils.text import Truncator

from pipeline.attach.cards import Word
from wordnet_app.candidates import batches
from wordnet_app.history.changes import lock
from wordnet_app.models import Batch, BatchItem, Candidate, Project, Run
from wordnet_app.models.proposal import WORD

WORDS_IN_A_NAME = 3
NAME_CHARACTERS = 40


def batch_for(run: Run, name: str, assignee: str) -> Batch:
    """The batch of the run's word list. A list that is given again goes to the one it has."""
    project, words = run.project, run.words or []
    batch = project.batches.filter(words=words).order_by("pk").first() if not name else None
    batch = batch or project.batches.filter(name=name).first()
    if batch is None:
        name = name or batches.numbered_name(project, _name_from(words))
        batch = batches.new_batch(project, name, run.job.user if run.job else None)
    known = set(map(tuple, batch.words or []))
    batch.words = [*(batch.words or []), *(word for word in words if tuple(word) not in known)]
    batch.assignee = batches.reviewer_named(project, assignee) or batch.assignee
    return batch


def add_to_list(batch: Batch, word: Word, card: Candidate) -> None:
    with transaction.atomic():
        lock(batch.project)
        batch.refresh_from_db()
        if word not in (Word(*fields) for fields in batch.words or []):
            batch.words = [*(batch.words or []), astuple(word)]
        batches.fill(batch, [card.pk])


def _name_from(words: list[list[str]]) -> str:
    first = ", ".join(word[0] for word in words[:WORDS_IN_A_NAME])
    more = ", …" if len(words) > WORDS_IN_A_NAME else ""
    return Truncator(first).chars(NAME_CHARACTERS) + more


def open_words(project: Project) -> list[Word]:
    """The batches' words that nobody has decided, in the queue's order."""
    batched = BatchItem.objects.filter(batch__project=project).values("candidate")
    cards = project.candidates.filter(kind=WORD, state__in=Candidate.OPEN, pk__in=batched)
    rows = cards.order_by("position", "pk").values_list("lemma", "pos", "gloss", "sense")
    return [Word(lemma, pos, gloss, sense=sense) for lemma, pos, gloss, sense in rows]
