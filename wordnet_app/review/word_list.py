"""What has become of each word on the user's own list."""

from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import senses_of
from wordnet_app.models import Candidate, Project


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
    synset: int | None  # its first in the wordnet
    candidate: int | None = None
    state: str = ""
    frequency: int = 0

    def having(self, state: str) -> "Listed":
        return self._replace(
            state=state, status=self.status if state in Candidate.OPEN else Status.DECIDED
        )

    @property
    def label(self) -> str:
        return str(
            Candidate.State(self.state).label
            if self.status == Status.DECIDED
            else self.status.label
        )


def listed_words(project: Project) -> list[Listed]:
    """Of the latest list, in its order."""
    newest = project.candidates.aggregate(newest=Max("pk"))["newest"]
    states = dict(
        project.candidates.exclude(state=Candidate.State.WAITING).values_list("pk", "state")
    )
    words = _undecided(project, project.key, project.run_id, newest)
    return [
        word.having(states[word.candidate]) if word.candidate in states else word for word in words
    ]


@lru_cache(maxsize=4)
def _undecided(project: Project, *_until_these_change: object) -> list[Listed]:
    """As if nothing had been decided. A long list takes a second to look up, so it is kept."""
    lists = project.runs.filter(published=True, words__isnull=False).order_by("-pk")
    words = lists.values_list("words", flat=True).first() or []
    senses = senses_of(project, [word[0] for word in words])
    cards: dict[str, list[list[Any]]] = defaultdict(list)
    candidates = project.candidates.filter(synset=None).order_by("pk")
    for lemma, *card in candidates.values_list(
        "lemma", "pos", "pk", "frequency", "confidence", "state"
    ):
        cards[normalise(lemma)].append(card)
    listed = []
    for number, (lemma, pos, gloss, *_synset) in enumerate(words, 1):
        form = normalise(lemma)
        synset = next((key for one in pos or "nvar" for key in senses.get((form, one), ())), None)
        no_card: list[Any] = [pos, None, 0, None, ""]
        pos, key, frequency, confidence, state = next(
            (one for one in cards[form] if pos in ("", one[0])), no_card
        )
        known = synset and state != Candidate.State.PLACED
        status = Status.KNOWN if known else Status.BARE if confidence is None else Status.WAITING
        listed.append(
            Listed(number, lemma, pos, gloss, status, synset if known else None, key, "", frequency)
        )
    return listed
