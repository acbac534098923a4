"""Dictionaries, links to the pivot's concepts, and how many of those have words."""

from django.http import Http404
from ninja import Field, File, Form, Query, Router, Schema, Status, UploadedFile

from wordnet_app.access import Request, project_for
from wordnet_app.api.base import Body, Lemma, answers
from wordnet_app.api.jobs import JobOut
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.concepts import choosing
from wordnet_app.concepts.cards import start_cards
from wordnet_app.concepts.coverage import Coverage
from wordnet_app.concepts.inventory import COMMONEST
from wordnet_app.models import Role
from wordnet_app.sources import translations
from wordnet_app.wordnet import linking

router = Router()


class DictionaryIn(Schema):
    from_pivot: bool | None = Field(
        None, description="Whether the headwords are the pivot's. Null leaves it to the file."
    )


class DictionaryOut(Schema):
    name: str
    format: str
    words: int
    notes: list[str]


class ScopeIn(Body):
    among: Lemma = Field(
        choosing.THE_COMMONEST, description="commonest, all, or the name of an uploaded list."
    )
    field: Lemma = Field("", description="Such as noun.animal.")
    under: Lemma = Field("", description="The id, ILI or offset of the top of a subtree.")


class ConceptRunIn(ScopeIn):
    most: int = Field(COMMONEST, ge=1, le=1_000_000)


class TallyOut(Schema):
    worded: int
    gaps: int
    missing: int


class CoverageOut(Schema):
    all: TallyOut
    fields: dict[str, TallyOut]


class LinkIn(Body):
    synset: Lemma = Field(description="The id of a synset of the wordnet.")
    concept: Lemma | None = Field(description="pivot:ID, an ILI or an offset. Null unlinks.")


class LinkOut(Schema):
    change: int = Field(description="What to revert, to take it back.")


@router.get(
    "/{slug:slug}/dictionaries",
    response=answers(200, list[DictionaryOut]),
    summary="List dictionaries",
)
def list_dictionaries(request: Request, slug: str) -> object:
    return translations.dictionaries_of(project_for(request, slug, Role.VIEWER))


@router.post("/{slug:slug}/dictionaries", response=answers(202, JobOut), summary="Add dictionaries")
def add_dictionaries(
    request: Request, slug: str, files: File[list[UploadedFile]], form: Form[DictionaryIn]
) -> object:
    project = project_for(request, slug, Role.OWNER)
    return Status(202, translations.start_adding(project, request.user, files, form.from_pivot))


@router.get(
    "/{slug:slug}/coverage",
    response=answers(200, CoverageOut),
    summary="Count the concepts that have words",
)
def read_coverage(request: Request, slug: str, query: Query[ScopeIn]) -> object:
    project = project_for(request, slug, Role.VIEWER)
    concepts = choosing.concepts_in(project, choosing.Scope(query.among, query.field, query.under))
    covered = Coverage(project)
    return {"all": covered.tally(concepts), "fields": covered.by_field(concepts)}


@router.post(
    "/{slug:slug}/concept-runs", response=answers(202, JobOut), summary="Make concept cards"
)
def start_concept_run(request: Request, slug: str, body: ConceptRunIn) -> object:
    project = project_for(request, slug, Role.REVIEWER)
    scope = choosing.Scope(body.among, body.field, body.under)
    return Status(202, start_cards(project, request.user, scope, body.most))


@router.post(
    "/{slug:slug}/links", response=answers(200, LinkOut), summary="Link or unlink a synset"
)
def set_link(request: Request, slug: str, body: LinkIn) -> object:
    project = project_for(request, slug, Role.REVIEWER)
    synset = synsets_named(project, [body.synset]).get(body.synset)
    if synset is None or synset.wordnet_id != project.wordnet_id:
        raise Http404
    if body.concept is None:
        return {"change": linking.unlink(project, request.user, synset.pk).pk}
    concept = choosing.concept_named(project, body.concept)
    return {"change": linking.link(project, request.user, synset.pk, concept).pk}
