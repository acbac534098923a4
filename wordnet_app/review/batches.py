"""Named batches of cards: making them, giving them to people, and how far they have come."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.candidates import batches
from wordnet_app.history.changes import lock
from wordnet_app.models import Batch, BatchItem, Candidate, Project
from wordnet_app.review.selection import Selection

MOST_CARDS = 50_000


class Standing(NamedTuple):
    batch: Batch
    cards: int
    waiting: int
    deferred: int

    @property
    def done(self) -> int:
        return self.cards - self.waiting - self.deferred


def standings(found: Iterable[Batch]) -> list[Standing]:
    """Unfinished batches first, then the newest. A card whose synset is gone is not counted."""
    by_key = {batch.pk: batch for batch in found}
    items = BatchItem.objects.filter(batch__in=by_key).exclude(
        candidate__state=Candidate.State.GONE
    )
    counts = items.values_list("batch").annotate(
        Count("pk"),
        waiting=Count("pk", filter=Q(candidate__state=Candidate.State.WAITING)),
        deferred=Count("pk", filter=Q(candidate__state=Candidate.State.DEFERRED)),
    )
    counted = {key: numbers for key, *numbers in counts}
    rows = [Standing(batch, *counted.get(key, (0, 0, 0))) for key, batch in by_key.items()]
    return sorted(rows, key=lambda row: (row.done == row.cards, -row.batch.pk))


def batches_of(project: Project) -> QuerySet[Batch]:
    return project.batches.select_related("assignee").defer("words")


def make_batch(
    selection: Selection,
    name: str,
    maker: User | None = None,
    assignee: User | None = None,
    most: int | None = None,
) -> Batch:
    """Of the cards that a selection has now. Those in somebody's batch are not given away again."""
    project = selection.project
    with transaction.atomic():
        lock(project)
        batch = batches.new_batch(project, name, maker, assignee)
        cards = selection.words().exclude(state=Candidate.State.GONE)
        if assignee:
            given = BatchItem.objects.filter(batch__project=project, batch__assignee__isnull=False)
            cards = cards.exclude(pk__in=given.values("candidate"))
        keys = list(
            cards.values_list("pk", flat=True)[: min(most or MOST_CARDS + 1, MOST_CARDS + 1)]
        )
        if not keys:
            raise InputError(_("No card matches, or all that do are in somebody's batch already."))
        if len(keys) > MOST_CARDS:
            raise InputError(_("A batch may have at most %s cards.") % f"{MOST_CARDS:,}")
        batches.fill(batch, keys)
    return batch


def change_batch(batch: Batch, name: str, assignee: User | None) -> None:
    with transaction.atomic():
        lock(batch.project)
        if name != batch.name:
            batch.name = batches.free_name(batch.project, name, besides=batch)
        batch.assignee = assignee
        batch.save(update_fields=["name", "assignee"])


def remove_batch(batch: Batch) -> None:
    """Its cards stay in their queues, and what was decided stands."""
    batch.delete()


def may_change(project: Project, user: User, batch: Batch) -> bool:
    """An owner may change any batch. A reviewer may change their own, and take one that is free."""
    is_theirs = batch.assignee_id in (None, user.pk)
    return project.may_manage or (project.may_review and is_theirs)


def may_remove(project: Project, user: User, batch: Batch) -> bool:
    return project.may_manage or (may_change(project, user, batch) and batch.maker_id == user.pk)


def check_may_give(project: Project, user: User, assignee: User | None) -> None:
    if assignee not in (None, user) and not project.may_manage:
        raise PermissionDenied
