"""What has become of each word on the user's own list."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from pipeline.text.normalise import normalise, search_key
from wordnet_app.models import Candidate, Project
from wordnet_app.services.deciding.targets import senses_of
from wordnet_app.services.pending import batches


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

    @property
    def label(self) -> str:
        return str(Candidate.State(self.state).label if self.status == Status.DECIDED else self.status.label)


def listed_words(project: Project) -> list[Listed]:
    """Of the latest list, in its order."""
    lists = project.runs.filter(published=True, words__isnull=False).order_by("-pk")
    words = lists.values_list("words", flat=True).first() or []
    senses = senses_of(project, [word[0] for word in words])
    cards: dict[str, list[list[Any]]] = defaultdict(list)
    for keys in batches({search_key(word[0]) for word in words}):
        candidates = project.candidates.filter(key__in=keys, synset=None).order_by("pk")
        for lemma, *card in candidates.values_list("lemma", "pos", "pk", "state", "frequency", "confidence"):
            cards[normalise(lemma)].append(card)
    listed = []
    for number, (lemma, pos, gloss, *_synset) in enumerate(words, 1):
        form = normalise(lemma)
        synset = next((key for one in pos or "nvar" for key in senses.get((form, one), ())), None)
        no_card: list[Any] = [pos, None, "", 0, None]
        pos, key, state, frequency, confidence = next((one for one in cards[form] if pos in ("", one[0])), no_card)
        status = _status(state, known=bool(synset), has_places=confidence is not None)
        listed.append(Listed(number, lemma, pos, gloss, status, synset, key, state, frequency))
    return listed


def _status(state: str, known: bool, has_places: bool) -> Status:
    if state and state not in Candidate.OPEN:
        return Status.DECIDED
    return Status.KNOWN if known else Status.WAITING if has_places else Status.BARE
