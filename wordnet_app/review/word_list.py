"""What has become of each word on a list that was given for a run."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db import models
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from pipeline.attach.cards import Word
from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import synsets_of_words
from wordnet_app.models import Batch, BatchItem, Candidate, Project
from wordnet_app.models.proposal import WORD


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting")
    BARE = "bare", _("no evidence")
    KNOWN = "known", _("known already")
    DECIDED = "decided", _("decided")


class Listed(NamedTuple):
    number: int
    lemma: str
    pos: str
    gloss: str
    status: Status
    synset: int | None = None  # its first in the wordnet
    candidate: int | None = None
    frequency: int = 0
    state: str = ""

    def having(self, state: str) -> "Listed":
        status = self.status if state in Candidate.OPEN else Status.DECIDED
        return self._replace(state=state, status=status)

    @property
    def label(self) -> str:
        if self.status == Status.DECIDED and self.state:
            return str(Candidate.State(self.state).label)
        return str(self.status.label)


class ListedCard(NamedTuple):
    pk: int
    lemma: str
    pos: str
    sense: str
    gloss: str
    frequency: int
    confidence: float | None
    state: str
    in_batch: bool


def lists_of(project: Project) -> QuerySet[Batch]:
    """The batches that were made of a list, newest first."""
    return project.batches.filter(words__isnull=False).defer("words").order_by("-pk")


def listed_words(project: Project, batch: Batch) -> list[Listed]:
    """In the list's order."""
    newest = project.candidates.aggregate(newest=Max("pk"))["newest"]
    words = _undecided(project, batch.pk, project.key, project.run_id, newest, batch.items.count())
    others = project.candidates.exclude(state=Candidate.State.WAITING)
    states = dict(others.values_list("pk", "state"))
    return [one.having(states[one.candidate]) if one.candidate in states else one for one in words]


@lru_cache(maxsize=4)
def _undecided(project: Project, batch: int, *_until_these_change: object) -> list[Listed]:
    """As if nothing had been decided. A long list takes a second to look up, so it is kept."""
    words = [Word(*word) for word in Batch.objects.get(pk=batch).words or []]
    senses = synsets_of_words(project, [word.lemma for word in words])
    cards = defaultdict(list)
    in_batch = Exists(BatchItem.objects.filter(batch=batch, candidate=OuterRef("pk")))
    candidates = project.candidates.filter(kind=WORD).annotate(in_batch=in_batch).order_by("pk")
    for row in candidates.values_list(*ListedCard._fields):
        card = ListedCard(*row)
        cards[normalise(card.lemma)].append(card)
    listed = []
    for number, word in enumerate(words, 1):
        form = normalise(word.lemma)
        synsets = [key for pos in word.pos or "nvar" for key in senses.get((form, pos), ())]
        listed.append(_listed(number, word, cards[form], synsets))
    return listed


def _listed(number: int, word: Word, cards: list[ListedCard], synsets: list[int]) -> Listed:
    """Of a word's several cards, a line has the one for its sense, or else for its gloss."""
    alike = [card for card in cards if word.pos in ("", card.pos)]
    alike.sort(key=lambda card: (card.gloss != word.gloss, card.sense != word.sense))
    if word.sense:
        alike = [card for card in alike if card.sense == word.sense]
    if synsets:
        alike = [card for card in alike if card.in_batch or card.state == Candidate.State.PLACED]
    if alike:
        card = alike[0]
        status = Status.BARE if card.confidence is None else Status.WAITING
        return Listed(
            number, word.lemma, card.pos, word.gloss, status, None, card.pk, card.frequency
        )
    if synsets:
        return Listed(number, word.lemma, word.pos, word.gloss, Status.KNOWN, synsets[0])
    return Listed(number, word.lemma, word.pos, word.gloss, Status.BARE)
