"""Searching the wordnet from the card. Each result is a step to a place, or adds a relation."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render

from pipeline.targets import Target
from pipeline.text.normalise import search_key
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.details import ExtraRelation
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.kinds.placing import BETWEEN_WORDS, Placing
from wordnet_app.review.previews import PERTAINS_TO, switches_of
from wordnet_app.review.views.card import ReviewPage, word_in
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

FOUND = 8


class Result(NamedTuple):
    synset: SynsetSummary | None  # none for the word as typed, which is new
    step: dict[str, str]

    @property
    def query(self) -> str:
        return urlencode(self.step)


@project_view(get=Role.REVIEWER)
def search(request: Request, project: Project) -> HttpResponse:
    asked = request.GET
    word = word_in(project, asked)
    typed = " ".join(asked.get("find", "").split())
    pos = asked.get("pos") or word.pos
    if not typed:
        results = []
    elif relation := asked.get("extra_as"):
        here = {name: asked[name] for name in ("as", "at", "narrower") if name in asked}
        results = [
            Result(synset, here | {"extra": str(extra)})
            for synset, extra in _extras(project, relation, typed)
        ]
    elif isinstance(kind := kind_of(word), Placing):
        results = _places(project, typed, pos)
    else:
        relation = asked.get("as") or next(iter(kind.relations))
        found = _found([project.wordnet_id], typed, [pos])
        results = [Result(synset, {"as": relation, "at": synset.uid}) for synset in found]
    context = {
        "results": results,
        "typed": typed,
        "pos": pos,
        "link": ReviewPage(request).link_to(word),
    }
    return render(request, "review/card/found.html", context)


def _found(wordnets: list[int], typed: str, parts: list[str]) -> list[SynsetSummary]:
    keys = []
    for wordnet in wordnets:
        for pos in parts:
            keys += search_synsets(wordnet, typed, pos, FOUND // len(parts))
    return list(read_synsets(keys, paths=True).values())


def _places(project: Project, typed: str, pos: str) -> list[Result]:
    wordnets = [key for key in (project.wordnet_id, project.pivot_id) if key]
    parts = [pos, PERTAINS_TO[pos]] if pos in PERTAINS_TO else [pos]
    results, is_known = [], False
    for synset in _found(wordnets, typed, parts):
        relation = switches_of(pos, synset)[0].relation
        if synset.wordnet_id == project.wordnet_id:
            results.append(Result(synset, {"as": relation, "at": synset.uid}))
            is_known = is_known or (typed in synset.lemmas and relation != "pertainym")
        elif relation != "pertainym":
            results.append(Result(synset, {"as": "synonym", "at": str(Target.pivot(synset.uid))}))
    if not is_known:
        relation = switches_of(pos, None)[0].relation
        results.append(Result(None, {"as": relation, "at": str(Target.new(typed))}))
    return results


def _extras(
    project: Project, relation: str, typed: str
) -> list[tuple[SynsetSummary | None, ExtraRelation]]:
    if relation == RelationKind.SYNONYM:
        return [(None, ExtraRelation(relation, str(Target.new(typed))))]
    extras: list[tuple[SynsetSummary | None, ExtraRelation]] = []
    for synset in _found([project.wordnet_id], typed, [""]):
        meant = [lemma for lemma in synset.lemmas if search_key(typed) in search_key(lemma)]
        lemma = min(meant, key=len, default="") if relation in BETWEEN_WORDS else ""
        extras.append((synset, ExtraRelation(relation, synset.uid, lemma)))
    return extras
