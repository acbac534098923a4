from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Literal

from django.db import transaction
from django.db.models import F
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError
from pydantic import StrictBool

from pipeline.text.normalise import search_key
from wordnet_app.access import Request, change_to_undo, project_for
from wordnet_app.api.base import Body, Lemma, Passage, Pos, Relation, answers
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.history.changes import lock
from wordnet_app.history.reverting import revert
from wordnet_app.models import Candidate, Project, Proposal, Role
from wordnet_app.review.deciding import Choice, decide_many
from wordnet_app.wordnet.editing.checks import clean_lemma

router = Router()
EVER = datetime(1970, 1, 1, tzinfo=UTC)  # a script has seen nobody's decisions


class ProposalFilter(Schema):
    lemma: Lemma = ""
    relation: Relation | Literal[""] = ""
    min_confidence: float = Field(0, ge=0, le=100)
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=5000)


class ProposalOut(Schema):
    lemma: str
    pos: str
    source: str | None = Field(
        description="The synset that is to be placed, where it is not a new word."
    )
    position: int = Field(description="On the word's card, from 1.")
    relation: str = Field(description="What the synset is to the word.")
    synset: str = Field(validation_alias="target", description="An id, pivot:ID or new:LEMMA.")
    confidence: float
    calibrated: bool = Field(
        description="If false, the confidence is a raw score and no probability."
    )


class Proposals(Schema):
    more: bool = Field(description="Whether a higher offset would give more.")
    items: list[ProposalOut]


class DecisionIn(Body):
    lemma: Annotated[Lemma, Field(min_length=1)]
    pos: Pos
    verdict: Literal["accept", "reject", "junk"]
    relation: Relation | Literal["top", ""] = ""
    synset: Lemma = Field(
        "",
        description="An id, pivot:ID or new:LEMMA. To reject without one says that nothing fits.",
    )
    source: Lemma | None = Field(None, description="As in the proposal.")
    gloss: Passage = ""
    corrected_lemma: Lemma = ""
    another_sense: StrictBool = Field(
        False, description="Needed for a word that has been decided already."
    )


class DecisionsIn(Body):
    decisions: list[DecisionIn] = Field(min_length=1, max_length=1000)
    one_by_one: StrictBool = Field(
        False, description="True if a person judged each. Only then does the model learn."
    )


class Recorded(Schema):
    change: int | None = Field(
        description="What to revert to take them back. Null if nothing was new."
    )
    recorded: int
    repeated: int = Field(description="Decided in the same way before.")


class Reverted(Schema):
    summary: str


@router.get("/{slug:slug}/proposals", response=answers(200, Proposals), summary="List proposals")
def list_proposals(request: Request, slug: str, query: Query[ProposalFilter]) -> object:
    """Those still undecided, in the queue's order. A decision removes its word's, and so shifts the rest."""
    project = project_for(request, slug, Role.VIEWER)
    found = Proposal.objects.undecided().filter(
        candidate__project=project, confidence__gte=query.min_confidence
    )
    if query.lemma:
        found = found.filter(candidate__key=search_key(query.lemma))
    if query.relation:
        found = found.filter(relation=query.relation)
    word = {
        "lemma": F("candidate__lemma"),
        "pos": F("candidate__pos"),
        "source": F("candidate__synset__uid"),
    }
    rows = found.order_by("candidate__position", "candidate", "position").values(
        "position", "relation", "target", "confidence", "calibrated", **word
    )
    items = list(rows[query.offset : query.offset + query.limit + 1])
    return {"more": len(items) > query.limit, "items": items[: query.limit]}


@router.post("/{slug:slug}/decisions", response=answers(200, Recorded), summary="Record decisions")
def record_decisions(request: Request, slug: str, body: DecisionsIn) -> object:
    """All are recorded, as one change, or none is: 409 then says which cannot be, and why. Repeating it is safe."""
    project = project_for(request, slug, Role.REVIEWER)
    with transaction.atomic():
        lock(project)
        choices = list(_choices(project, body.decisions))
        outcome = decide_many(project, request.user, choices, in_bulk=not body.one_by_one)
        if outcome.refused:
            raise HttpError(
                409, " ".join(f"{choice.word}: {reason}" for choice, reason in outcome.refused)
            )
    change = outcome.change and outcome.change.pk
    return {"change": change, "recorded": len(outcome.done), "repeated": len(outcome.repeated)}


@router.post(
    "/{slug:slug}/changes/{int:id}/revert",
    response=answers(200, Reverted),
    summary="Take a change back",
)
def revert_change(request: Request, slug: str, id: int) -> object:
    project = project_for(request, slug, Role.REVIEWER)
    return revert(change_to_undo(project, id), request.user)


def _choices(project: Project, decisions: list[DecisionIn]) -> Iterator[Choice]:
    sources = synsets_named(project, (one.source for one in decisions if one.source))
    for one in decisions:
        source = sources.get(one.source or "")
        if one.source and not (source and source.wordnet_id == project.wordnet_id):
            raise HttpError(409, f"{one.lemma}: the wordnet has no synset {one.source}.")
        word = Candidate(
            kind="unplaced" if source else "word",
            lemma=clean_lemma(one.lemma),
            pos=one.pos,
            synset=source,
        )
        since = None if one.another_sense else EVER
        yield Choice(
            word,
            one.verdict,
            one.relation,
            one.synset,
            one.corrected_lemma,
            gloss=one.gloss,
            since=since,
        )
