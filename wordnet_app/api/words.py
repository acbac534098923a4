from collections import defaultdict
from typing import Any

from django.http import Http404
from ninja import Field, Query, Router, Schema

from pipeline.targets import Target
from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_for
from wordnet_app.api.base import Lemma, answers
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.models import Project, Role, Sense
from wordnet_app.wordnet.browsing.synsets import read_synsets

router = Router()


class ProjectOut(Schema):
    slug: str
    name: str
    language: str
    role: str = Field(description="Yours: viewer, reviewer or owner.")

    @staticmethod
    def resolve_role(project: Project) -> str:
        return Role(project.role).name.lower()


class ConceptOut(Schema):
    id: str = Field(description="As a target: pivot:ID.")
    lemmas: list[str]
    gloss: str

    @staticmethod
    def resolve_id(concept: Any) -> str:
        return str(Target.pivot(concept.uid))


class SynsetSummary(Schema):
    id: str = Field(validation_alias="uid")
    pos: str
    lemmas: list[str]
    gloss: str
    concept: ConceptOut | None = Field(description="The pivot's synset that it is linked to.")


class SynsetOut(SynsetSummary):
    hypernyms: list[SynsetSummary] = Field(validation_alias="parents")
    hyponyms: list[SynsetSummary] = Field(validation_alias="children")


class WordQuery(Schema):
    lemma: list[Lemma] = Field(max_length=500)


class SynsetQuery(Schema):
    id: Lemma = Field(description="As in a proposal: the wordnet's own, or pivot:ID.")


class WordOut(Schema):
    lemma: str
    pos: str
    synsets: list[SynsetSummary] = Field(description="One for each sense, the first sense first.")


@router.get("", response=answers(200, list[ProjectOut]), summary="List your projects")
def list_projects(request: Request) -> object:
    return Project.objects.open_to(request.user).order_by("slug")


@router.get("/{slug:slug}/words", response=answers(200, list[WordOut]), summary="Look up words")
def look_up_words(request: Request, slug: str, query: Query[WordQuery]) -> object:
    """Repeat `lemma` to look up as many as 500 at once. Case and accents do not matter."""
    project = project_for(request, slug, Role.VIEWER)
    senses = Sense.objects.filter(
        entry__wordnet=project.wordnet_id, entry__key__in=set(map(search_key, query.lemma))
    )
    rows = senses.order_by("entry", "position", "pk").values_list(
        "entry__lemma", "entry__pos", "synset"
    )
    shown = read_synsets(synset for *_, synset in rows)
    words: dict[tuple[str, str], list[object]] = defaultdict(list)
    for written, pos, synset in rows:
        words[written, pos] += [shown[synset]] if synset in shown else []
    return [
        {"lemma": written, "pos": pos, "synsets": synsets}
        for (written, pos), synsets in words.items()
    ]


@router.get("/{slug:slug}/synset", response=answers(200, SynsetOut), summary="Read a synset")
def read_synset(request: Request, slug: str, query: Query[SynsetQuery]) -> object:
    found = synsets_named(project_for(request, slug, Role.VIEWER), [query.id])
    for shown in read_synsets(
        (synset.pk for synset in found.values()), paths=True, children=1_000_000
    ).values():
        return shown
    raise Http404
