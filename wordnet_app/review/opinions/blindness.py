"""No page shows a first answer unasked, and whoever looks a word up is not asked about it."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from pipeline.text.normalise import search_key
from pipeline.wordnet.relations import UPWARD
from wordnet_app.forms import key_in
from wordnet_app.models import Change, Decision, Project, Relation, Sense, Synset
from wordnet_app.models.team import Glimpse
from wordnet_app.review.opinions.asking import waiting_for


def hidden_from(project: Project, user: User, candidates: Iterable[int]) -> set[int]:
    """Those of these candidates whose outcome a list must keep from this person."""
    if not (project.second_opinion_share and project.may_review):
        return set()
    return set(waiting_for(project, user).filter(pk__in=candidates).values_list("pk", flat=True))


def veil(project: Project, user: User, changes: Iterable[Change]) -> None:
    """Reword those of these changes that tell what became of such a candidate."""
    if not (project.second_opinion_share and project.may_review):
        return
    by_key = {change.pk: change for change in changes}
    hidden = Decision.objects.filter(change__in=by_key, candidate__in=waiting_for(project, user))
    # A change on many words says only how many.
    several = Decision.objects.filter(change=OuterRef("change")).exclude(
        candidate=OuterRef("candidate")
    )
    for key, lemma in hidden.filter(~Exists(several)).values_list("change", "candidate__lemma"):
        by_key[key].summary = _("Decided “%s”, which waits for a second opinion") % lemma
        by_key[key].evidence = {}


def _by_word(project: Project, typed: Iterable[str]) -> Q:
    keys = set(map(search_key, typed)) - {""}
    senses = Sense.objects.filter(entry__wordnet=project.wordnet_id, entry__key__in=keys)
    return Q(candidate__key__in=keys) | Q(synset__in=senses.values("synset"))


def _at(synsets: Any) -> Q:
    """A synset's page shows its words and those of its children."""
    children = Relation.objects.filter(target__in=synsets, kind__in=UPWARD)
    return Q(synset__in=synsets) | Q(synset__in=children.values("source"))


def _shown_by(project: Project, route: str, key: int, query: QueryDict) -> Q | None:
    """The decisions that a page tells of, if it is one for looking something up."""
    match route:
        case "synset" | "edit_synset" | "branches":
            return _at([key])
        case "read_synset":
            named = Synset.objects.filter(wordnet=project.wordnet_id, uid=query.get("id"))
            return _at(named.values("pk"))
        case "entry" | "edit_entry":
            return Q(synset__in=Sense.objects.filter(entry=key).values("synset"))
        case "wordnet" | "history" | "comments" | "look_up_words":
            typed = [*query.getlist("q"), *query.getlist("word"), *query.getlist("lemma")]
            return _by_word(project, typed) if typed else None
        case "review":
            return Q(candidate=key_in(query, "word")) if "word" in query else None
        case "change":
            return Q(change=key)
        case "opinions":
            return Q(candidate__opinion__disputed=True)
    return None


def note_glimpses(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., Any]:
    """Middleware, so that the pages of the wordnet and the history need know nothing of this."""

    def middleware(request: Any) -> HttpResponse:
        response = get_response(request)
        project = getattr(request, "project", None)
        is_read = request.method == "GET" and response.status_code == 200
        if is_read and project and project.second_opinion_share and project.may_review:
            route = request.resolver_match
            shown = _shown_by(project, route.url_name, route.kwargs.get("pk", 0), request.GET)
            if shown:
                _note(project, request.user, project.decisions.filter(shown))
        return response

    return middleware


def note_shown(project: Project, user: User, synsets: Iterable[int]) -> None:
    """Another word's card draws these synsets in their places, with all their words."""
    _note(project, user, project.decisions.filter(synset__in=synsets))


def _note(project: Project, user: User, decisions: QuerySet[Decision]) -> None:
    seen_before = project.glimpses.filter(user=user).values("candidate")
    others = decisions.exclude(user=user).exclude(candidate__in=seen_before)
    keys = set(others.values_list("candidate", flat=True))
    Glimpse.objects.bulk_create(
        [Glimpse(project=project, candidate_id=key, user=user) for key in keys]
    )
