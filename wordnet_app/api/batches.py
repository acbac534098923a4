"""Batches of cards. A word list's is made by a run."""

from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from wordnet_app.access import Request, project_for
from wordnet_app.api.base import Body, Lemma, Pos, answers
from wordnet_app.api.proposals import KindName
from wordnet_app.candidates.batches import reviewer_named
from wordnet_app.models import Batch, Role
from wordnet_app.review import batches
from wordnet_app.review.selection import Selection, subtree_named

router = Router()
Name = Annotated[Lemma, Field(min_length=1)]


class BatchOut(Schema):
    id: int = Field(validation_alias="batch.pk")
    name: str = Field(validation_alias="batch.name")
    assignee: str | None = Field(None, validation_alias="batch.assignee.username")
    cards: int
    waiting: int
    deferred: int
    done: int


class BatchChange(Body):
    name: Name | None = None
    assignee: Lemma | None = Field(None, description="A username, or empty for nobody.")


class BatchIn(Body):
    """Of the waiting cards that all the filters leave."""

    name: Name
    assignee: Lemma = Field("", description="A username. Only an owner may give another's.")
    most: int | None = Field(None, ge=1, le=batches.MOST_CARDS)
    kind: KindName = Field("", description="Without it, new words.")
    contains: Lemma = Field("", description="A part of the word.")
    pos: Pos | None = None
    under: Lemma = Field("", description="The id of a synset, at or below which a place is.")
    min_confidence: float = Field(0, ge=0, le=1)
    min_frequency: int = Field(0, ge=0, le=10**12)


def _out(batch: Batch) -> batches.Standing:
    return batches.standings([batch])[0]


@router.get("/{slug:slug}/batches", response=answers(200, list[BatchOut]), summary="List batches")
def list_batches(request: Request, slug: str) -> object:
    return batches.standings(batches.batches_of(project_for(request, slug, Role.VIEWER)))


@router.post("/{slug:slug}/batches", response=answers(201, BatchOut), summary="Make a batch")
def make_batch(request: Request, slug: str, body: BatchIn) -> object:
    project = project_for(request, slug, Role.REVIEWER)
    assignee = reviewer_named(project, body.assignee)
    batches.check_may_give(project, request.user, assignee)
    selection = Selection(
        project,
        kind=body.kind,
        q=body.contains,
        pos=body.pos or "",
        synset=subtree_named(project, body.under),
        confidence=round(100 * body.min_confidence),
        frequency=body.min_frequency,
    )
    batch = batches.make_batch(selection, body.name, request.user, assignee, body.most)
    return Status(201, _out(batch))


@router.post(
    "/{slug:slug}/batches/{int:id}",
    response=answers(200, BatchOut),
    summary="Rename a batch, or give it to someone",
)
def change_batch(request: Request, slug: str, id: int, body: BatchChange | None = None) -> object:
    body = body or BatchChange.model_construct()
    project = project_for(request, slug, Role.REVIEWER)
    batch = get_object_or_404(batches.batches_of(project), pk=id)
    if not batches.may_change(project, request.user, batch):
        raise PermissionDenied
    assignee = batch.assignee if body.assignee is None else reviewer_named(project, body.assignee)
    batches.check_may_give(project, request.user, assignee)
    batches.change_batch(batch, body.name or batch.name, assignee)
    return _out(batch)


@router.post(
    "/{slug:slug}/batches/{int:id}/remove",
    response=answers(200, BatchOut),
    summary="Remove a batch",
)
def remove_batch(request: Request, slug: str, id: int) -> object:
    """Its cards stay in their queues. Gives the batch as it was."""
    project = project_for(request, slug, Role.REVIEWER)
    batch = get_object_or_404(batches.batches_of(project), pk=id)
    if not batches.may_remove(project, request.user, batch):
        raise PermissionDenied
    last_seen = _out(batch)
    batches.remove_batch(Batch.objects.get(pk=batch.pk))
    return last_seen
