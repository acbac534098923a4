"""Handing out cards. Whoever has one holds it for a while, so that nobody else is given it."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import changing
from wordnet_app.models import Candidate, Change, Decision, Project
from wordnet_app.review.kinds import KINDS, Kind
from wordnet_app.review.progress import DECIDING, latest_of, pace_of
from wordnet_app.wordnet.editing.checks import clean_passage

HOLD = timedelta(minutes=30)
PACE_OVER = 60  # decisions
RECENT = 5
NOTES_APART = " · "
ACTIONS = ("word:accept", "word:reject", "word:junk", "word:defer", "words:decide")


class Tally(NamedTuple):
    today: int
    an_hour: int | None


class Queue(NamedTuple):
    kind: Kind
    waiting: int


def queues_of(project: Project) -> list[Queue]:
    """Those in which something waits."""
    waiting = project.candidates.filter(state=Candidate.State.WAITING, position__isnull=False)
    counts = dict(waiting.values_list("kind").annotate(count=Count("*")))
    return [Queue(kind, counts[name]) for name, kind in KINDS.items() if name in counts]


def hand_out(
    user: User, words: QuerySet[Candidate], keeping: Collection[int] = ()
) -> Candidate | None:
    """The first of these that nobody else holds, less `keeping`. Skipped ones come last."""
    free = words.filter(_free_for(user)).exclude(pk__in=keeping)
    while word := free.filter(skipped=None).first() or free.order_by("skipped").first():
        if hold(user, word, keeping):
            return word
    return None


def hold(user: User, word: Candidate, keeping: Collection[int] = ()) -> bool:
    """False if someone else has it. The user's other holds end, except for those in `keeping`."""
    with transaction.atomic():
        until = timezone.now() + HOLD
        mine = Candidate.objects.filter(holder=user)
        mine.exclude(pk__in=[word.pk, *keeping]).update(holder=None, held_until=None)
        if keeping:
            mine.update(held_until=until)
        free = Candidate.objects.filter(_free_for(user), pk=word.pk)
        return bool(free.update(holder=user, held_until=until))


def _free_for(user: User) -> Q:
    return Q(holder=None) | Q(holder=user) | Q(held_until__lt=timezone.now())


def skip(word: Candidate) -> None:
    Candidate.objects.filter(pk=word.pk).update(skipped=timezone.now())


def unskip(word: Candidate) -> None:
    Candidate.objects.filter(pk=word.pk).update(skipped=None)


def defer(project: Project, user: User, word: Candidate, note: str) -> None:
    note = clean_passage(note)
    with changing(project, user, "word:defer", **({"note": note} if note else {})) as editor:
        word.refresh_from_db()
        if word.state not in Candidate.OPEN:
            raise InputError(
                _("“%s” has been decided already, so it cannot be deferred.") % word.lemma
            )
        if word.state == Candidate.State.DEFERRED:
            skip(word)
        editor.update(word, state=Candidate.State.DEFERRED, note=_joined(word.note, note))
        editor.describe(_("Deferred “%s”") % word.lemma, word.lemma)


def _joined(earlier: str, note: str) -> str:
    """A second note is added to the first, unless it carries the first on."""
    if note.startswith(earlier):
        return note
    return (
        earlier if note in earlier.split(NOTES_APART) or not note else earlier + NOTES_APART + note
    )


def recent_changes(project: Project, user: User) -> list[Change]:
    mine = Change.objects.standing().filter(project=project, user=user, action__in=ACTIONS)
    return list(mine.only("project", "summary", "action").order_by("-pk")[:RECENT])


def tally(project: Project, user: User) -> Tally:
    """The words that this person has decided one by one today, and how fast."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    # By way of their changes, so that the rows of a sheet are never read.
    on_cards = project.changes.filter(user=user, made__gte=midnight, action__startswith="word:")
    today = Decision.objects.filter(change__in=on_cards)
    pace = pace_of(latest_of(today, PACE_OVER))
    decided = today.filter(DECIDING).aggregate(words=Count("candidate", distinct=True))["words"]
    return Tally(decided, round(pace.decided) if pace else None)
