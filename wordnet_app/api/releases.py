"""Releases, and the switch that shows them and the wordnet to strangers."""

from datetime import datetime

from django.http import FileResponse
from ninja import Field, Router, Schema, Status
from pydantic import StrictBool

from wordnet_app.access import Request, full_url, project_for
from wordnet_app.api.base import Body, Lemma, answers
from wordnet_app.api.jobs import A_FILE, JobOut
from wordnet_app.models import Project, Role
from wordnet_app.releases import releases

router = Router()


class FileOut(Schema):
    name: str
    what: str
    size: int
    sha256: str


class ReleaseOut(Schema):
    version: str
    made: datetime
    authors: list[str]
    files: list[FileOut]
    statistics: list[dict[str, str | int]]
    warnings: list[dict[str, str | int]]


class ReleaseIn(Body):
    version: Lemma
    authors: list[Lemma] | None = Field(
        None, description="To cite, as “Family, Given” or a group. Null keeps the last release's."
    )
    borrowed: StrictBool = Field(
        False, description="Whether hypernyms borrowed from the pivot go in."
    )
    drop_outside: StrictBool = Field(
        False, description="Whether to leave out relations that lead out of the wordnet."
    )


class PublicIn(Body):
    public: StrictBool


class PublicOut(Schema):
    public: bool
    address: str


@router.get(
    "/{slug:slug}/releases", response=answers(200, list[ReleaseOut]), summary="List releases"
)
def list_releases(request: Request, slug: str) -> object:
    return project_for(request, slug, Role.VIEWER).releases.standing().defer("changelog")


@router.post("/{slug:slug}/releases", response=answers(202, JobOut), summary="Make a release")
def make_release(request: Request, slug: str, body: ReleaseIn) -> object:
    project = project_for(request, slug, Role.OWNER)
    return Status(202, releases.start_release(project, request.user, **body.dict()))


@router.get(
    "/{slug:slug}/releases/{str:version}/files/{str:name}",
    response=answers(200, None),
    summary="Download a release's file",
    openapi_extra={"responses": {200: A_FILE}},
)
def download_release(request: Request, slug: str, version: str, name: str) -> FileResponse:
    project = project_for(request, slug, Role.VIEWER)
    return releases.download_of(releases.release_named(project, version), name)


@router.post(
    "/{slug:slug}/releases/{str:version}/withdraw",
    response=answers(204, None),
    summary="Withdraw a release",
)
def withdraw_release(request: Request, slug: str, version: str) -> object:
    """Its files are deleted for good, and its version stays taken."""
    releases.withdraw(releases.release_named(project_for(request, slug, Role.OWNER), version))
    return Status(204, None)


@router.get("/{slug:slug}/public", response=answers(200, PublicOut), summary="See if it is public")
def read_public(request: Request, slug: str) -> object:
    return _switch_of(request, project_for(request, slug, Role.VIEWER))


@router.post("/{slug:slug}/public", response=answers(200, PublicOut), summary="Make it public")
def set_public(request: Request, slug: str, body: PublicIn) -> object:
    """While it is, anyone can read the wordnet's pages and download its releases."""
    project = project_for(request, slug, Role.OWNER)
    releases.set_public(project, request.user, body.public)
    return _switch_of(request, project)


def _switch_of(request: Request, project: Project) -> dict[str, object]:
    return {"public": project.is_public, "address": full_url(request, "public", project.slug)}
