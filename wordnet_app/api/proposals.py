"""Proposals of every kind, and decisions on them."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.db.models import Case, F, QuerySet, TextField, Value, When
from django.db.models.functions import Concat
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError
from pydantic import StrictBool

from pipeline.attach.cards import Word
from pipeline.targets import Prefix
from pipeline.text.normalise import search_key
from wordnet_app.access import Request, change_to_undo, project_for
from wordnet_app.api.base import Body, Lemma, Passage, Pos, answers
from wordnet_app.api.jobs import WordIn
from wordnet_app.history.reverting import revert
from wordnet_app.models import Decision, Project, Proposal, Role
from wordnet_app.models.proposal import UNPLACED_SYNSET, WORD
from wordnet_app.proposals import on_demand
from wordnet_app.review.deciding import Choice, decide_all
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.naming import Name, drafts_named
from wordnet_app.wordnet.editing.checks import clean_lemma, clean_passage

router = Router()
EVER = datetime(1970, 1, 1, tzinfo=UTC)  # a script has seen nobody's decisions

if TYPE_CHECKING:
    KindName = str
    Relation = str
    Junk = str
else:
    KindName = Literal["", *KINDS]
    Relation = Literal["", *sorted({name for kind in KINDS.values() for name in kind.relations})]
    Junk = Literal["", *Decision.Junk.values]


class ProposalFilter(Schema):
    kind: KindName = Field("", description="Without it, new words and unplaced synsets.")
    batch: int = Field(0, ge=0, lt=2**31, description="Only this batch's, of whatever kind.")
    lemma: Lemma = ""
    relation: Relation = ""
    min_confidence: float = Field(0, ge=0, le=100)
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=5000)


class ProposalOut(Schema):
    lemma: str
    pos: str
    kind: str
    sense: str = Field(description="Tells apart a word's cards, as for a dictionary's senses.")
    source: str | None = Field(description="The synset that the card is about, if it is no word.")
    other: str | None = Field(description="The second synset, if the card is about two.")
    position: int = Field(description="On the word's card, from 1.")
    operation: str = Field(description="add, remove or replace.")
    relation: str = Field(description="What the synset is to the word.")
    synset: str = Field(validation_alias="target", description="An id, pivot:ID or new:LEMMA.")
    confidence: float
    calibrated: bool = Field(
        description="If false, the confidence is a raw score and no probability."
    )


class Proposals(Schema):
    more: bool = Field(description="Whether a higher offset would give more.")
    items: list[ProposalOut]


class WordsIn(Body):
    words: list[WordIn] = Field(min_length=1, max_length=on_demand.MOST_WORDS)


class Places(Schema):
    items: list[ProposalOut]
    known: list[str] = Field(description="The words that the wordnet has already.")


class DecisionIn(Body):
    lemma: Annotated[Lemma, Field(min_length=1)]
    pos: Pos
    verdict: Literal["accept", "reject", "junk"]
    relation: Relation = ""
    synset: Passage = Field(
        "",
        description="An id, pivot:ID or new:LEMMA. To reject without one says that nothing fits.",
    )
    source: Lemma | None = Field(None, description="As in the proposal.")
    kind: KindName = Field("", description="As in the proposal.")
    sense: Lemma = Field("", description="As in the proposal.")
    other: Lemma | None = Field(None, description="As in the proposal.")
    operation: Literal["", "add", "remove", "replace"] = Field("", description="Else as proposed.")
    junk: Junk = Field("", description="The reason for that verdict.")
    gloss: Passage = ""
    example: Passage = ""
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
    """Those still undecided, in the queue's order. A decision removes its card's."""
    project = project_for(request, slug, Role.VIEWER)
    found = Proposal.objects.undecided().filter(
        candidate__project=project, confidence__gte=query.min_confidence
    )
    if query.batch:
        found = found.filter(candidate__batch_items__batch=query.batch)
    if query.kind or not query.batch:
        kinds = [query.kind] if query.kind else [WORD, UNPLACED_SYNSET]
        found = found.filter(candidate__kind__in=kinds)
    if query.lemma:
        found = found.filter(candidate__key=search_key(query.lemma))
    if query.relation:
        found = found.filter(relation=query.relation)
    items = list(_rows(found)[query.offset : query.offset + query.limit + 1])
    return {"more": len(items) > query.limit, "items": items[: query.limit]}


@router.post("/{slug:slug}/places", response=answers(200, Places), summary="Place words at once")
def place_words(request: Request, slug: str, body: WordsIn) -> object:
    """With the last run's models, and no new run. The words join the front of the queue.

    The first call after a pause reads the wordnet, which takes some seconds if it is large.
    """
    project = project_for(request, slug, Role.REVIEWER)
    if reason := on_demand.obstacle(project):
        raise HttpError(409, f"{reason} Start a run first.")
    words = [
        Word(clean_lemma(one.lemma), one.pos, clean_passage(one.gloss), sense=one.sense)
        for one in body.words
    ]
    cards, known = on_demand.place(project, words)
    found = Proposal.objects.undecided().filter(candidate__in=cards)
    return {"items": list(_rows(found)), "known": [word.lemma for word in known]}


def _rows(found: QuerySet[Proposal]) -> Any:
    concept = Concat(Value(Prefix.PIVOT.value), "candidate__concept", output_field=TextField())
    card = {name: F(f"candidate__{name}") for name in ("lemma", "pos", "kind", "sense")}
    return found.order_by("candidate__position", "candidate", "position").values(
        *("position", "operation", "relation", "target", "confidence", "calibrated"),
        source=Case(When(candidate__concept="", then="candidate__synset__uid"), default=concept),
        other=F("candidate__other__uid"),
        **card,
    )


@router.post("/{slug:slug}/decisions", response=answers(200, Recorded), summary="Record decisions")
def record_decisions(request: Request, slug: str, body: DecisionsIn) -> object:
    """All are recorded, as one change, or none is: 409 then says why. Repeating it is safe."""
    project = project_for(request, slug, Role.REVIEWER)
    choices = list(_choices(project, body.decisions))
    outcome = decide_all(project, request.user, choices, in_bulk=not body.one_by_one)
    if outcome.refused:
        reasons = [f"{choice.word}: {reason}" for choice, reason in outcome.refused]
        raise HttpError(409, " ".join(reasons))
    change = outcome.change and outcome.change.pk
    return {"change": change, "recorded": len(outcome.done), "repeated": len(outcome.repeated)}


@router.post(
    "/{slug:slug}/changes/{int:id}/revert",
    response=answers(200, Reverted),
    summary="Take a change back",
)
def revert_change(request: Request, slug: str, id: int) -> object:
    project = project_for(request, slug, Role.REVIEWER)
    return revert(change_to_undo(project, id, request.user), request.user)


def _choices(project: Project, decisions: list[DecisionIn]) -> Iterator[Choice]:
    drafts = drafts_named(project, [_name(one) for one in decisions])
    for one, draft in zip(decisions, drafts, strict=True):
        if draft is None:
            missing = " or ".join(filter(None, [one.source, one.other]))
            raise HttpError(409, f"{one.lemma}: the wordnet has no synset {missing}.")
        yield Choice(
            draft,
            one.verdict,
            one.relation,
            one.synset,
            one.corrected_lemma,
            gloss=one.gloss,
            example=one.example,
            junk=one.junk,
            operation=one.operation,
            another_sense=one.another_sense,
            since=None if one.another_sense else EVER,
        )


def _name(one: DecisionIn) -> Name:
    name = Name(
        lemma=clean_lemma(one.lemma),
        pos=one.pos,
        kind=one.kind,
        sense=one.sense,
        source=one.source or "",
        other=one.other or "",
        relation=one.relation,
        target=one.synset,
    )
    name.check()
    return name
