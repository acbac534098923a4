"""Long work: each operation answers at once with a job, which the caller then polls."""

from typing import Annotated, Any, Literal

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, File, Form, Router, Schema, Status, UploadedFile
from pydantic import StrictBool

from pipeline import formats
from pipeline.attach.cards import Word
from wordnet_app import jobs
from wordnet_app.access import Request, download_of, job_of, project_for
from wordnet_app.api.base import Body, Lemma, Passage, Pos, answers
from wordnet_app.exchange import exporting
from wordnet_app.models import Job, Role
from wordnet_app.proposals import runs
from wordnet_app.sources import corpora

router = Router()
FORMAT_NAMES: Any = tuple(formats.writable())
A_FILE = {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}


class JobOut(Schema):
    id: int
    title: str
    state: Job.State
    stage: str
    share_done: float | None = Field(description="Of the stage, from 0 to 1.")
    error: str
    message: str = Field("", validation_alias="result.message")
    notes: list[str] = Field([], validation_alias="result.notes")
    download: str = Field(
        "", validation_alias="result.download", description="The name of its file, if it made one."
    )


class CorpusIn(Schema):
    name: Lemma = Field("", description="Empty takes the first file's.")
    column: Lemma = Field("", description="The text column, where the file is a table.")


class CorpusOut(Schema):
    name: str
    tokens: int
    types: int


class WordIn(Body):
    lemma: Annotated[Lemma, Field(min_length=1)]
    pos: Pos | Literal[""] = Field("", description="Empty asks for a guess.")
    gloss: Passage = ""
    sense: Lemma = Field("", description="Tells apart several cards of one word.")


class RunIn(Body):
    method: Literal["ranker", "paper"] | None = Field(
        None, description="Null takes the project's setting."
    )
    words: list[WordIn] | None = Field(
        None, min_length=1, description="Null finds the words in the corpora."
    )
    batch: Lemma = Field("", description="A name for the words' batch, or one to add them to.")


class UpdateIn(Schema):
    dry_run: bool = Field(False, description="Whether only to say what the update would do.")
    repair: bool = Field(False, description="Whether to mend repeated ids and absent synsets.")


class ExportIn(Body):
    format: Literal[FORMAT_NAMES] = "lmf"  # type: ignore[valid-type]
    only: Literal["", "extension", "changes", "entries"] = Field(
        "", description="Empty is the whole wordnet. Changes are a table, and entries Markdown."
    )
    borrowed: StrictBool = Field(
        False, description="Whether hypernyms borrowed from the pivot go in."
    )


@router.get("/{slug:slug}/corpora", response=answers(200, list[CorpusOut]), summary="List corpora")
def list_corpora(request: Request, slug: str) -> object:
    return project_for(request, slug, Role.VIEWER).corpora.order_by("pk")


@router.post("/{slug:slug}/corpora", response=answers(202, JobOut), summary="Add a corpus")
def add_corpus(
    request: Request, slug: str, files: File[list[UploadedFile]], form: Form[CorpusIn]
) -> object:
    """The files become one corpus."""
    project = project_for(request, slug, Role.OWNER)
    return Status(
        202, corpora.start_adding(project, request.user, files, form.name, column=form.column)
    )


@router.post("/{slug:slug}/runs", response=answers(202, JobOut), summary="Make proposals")
def start_run(request: Request, slug: str, body: RunIn) -> object:
    project = project_for(request, slug, Role.REVIEWER)
    words = [Word(**word.dict()) for word in body.words] if body.words else None
    settings = {"method": body.method} if body.method else {}
    return Status(202, runs.start_run(project, request.user, words, batch=body.batch, **settings))


@router.post("/{slug:slug}/updates", response=answers(202, JobOut), summary="Update from a file")
def start_update(
    request: Request, slug: str, files: File[list[UploadedFile]], form: Form[UpdateIn]
) -> object:
    """Merges a later release or an edited copy. Its conflicts are cards of the kind `conflict`."""
    project = project_for(request, slug, Role.OWNER)
    title = _("Updating the wordnet")
    job = jobs.start(project, request.user, "update_wordnet", title, files, **form.dict())
    return Status(202, job)


@router.post("/{slug:slug}/exports", response=answers(202, JobOut), summary="Export the wordnet")
def start_export(request: Request, slug: str, body: ExportIn) -> object:
    project = project_for(request, slug, Role.VIEWER)
    return Status(202, exporting.start_export(project, request.user, **body.dict()))


@router.get(
    "/{slug:slug}/jobs/{int:id}", response=answers(200, JobOut), summary="See how a job is doing"
)
def read_job(request: Request, slug: str, id: int) -> object:
    return get_object_or_404(project_for(request, slug, Role.VIEWER).jobs, pk=id)


@router.post(
    "/{slug:slug}/jobs/{int:id}/cancel", response=answers(200, JobOut), summary="Cancel a job"
)
def cancel_job(request: Request, slug: str, id: int) -> object:
    jobs.cancel(job := job_of(request.user, project_for(request, slug, Role.VIEWER), id))
    job.refresh_from_db()
    return job


@router.get(
    "/{slug:slug}/jobs/{int:id}/download",
    response=answers(200, None),
    summary="Download a job's file",
    openapi_extra={"responses": {200: A_FILE}},
)
def download(request: Request, slug: str, id: int) -> FileResponse:
    return download_of(job_of(request.user, project_for(request, slug, Role.VIEWER), id))
