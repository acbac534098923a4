"""The card: one word at a time."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import replace_url

from pipeline.errors import InputError
from wordnet_app.access import Request, change_to_undo, project_view
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.forms import key_in
from wordnet_app.history.reverting import revert
from wordnet_app.models import Candidate, Decision, Project, Role
from wordnet_app.review import queue
from wordnet_app.review.cards import card_of
from wordnet_app.review.comments import add_comment
from wordnet_app.review.deciding import Conflict, decide
from wordnet_app.review.spots import spot_of
from wordnet_app.review.summaries import in_words
from wordnet_app.review.views.filters import WORD_CLASSES, FilterForm
from wordnet_app.review.views.verdict import VerdictForm
from wordnet_app.sources.text import lines_of
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing.checks import clean_lemma, clean_passage

FOUND = 8


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def review(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        return _act(request, project, _word(project, key_in(request.POST, "word")))
    word = _word(project, key_in(request.GET, "word")) if "word" in request.GET else None
    if word and request.htmx.target == "spot":
        return render(
            request, "review/spot.html", _card(request, FilterForm(project, request.GET), word)
        )
    return _bench(request, project, word)


def _word(project: Project, key: int) -> Candidate:
    return get_object_or_404(project.candidates, pk=key)


def _act(request: Request, project: Project, word: Candidate) -> HttpResponse:
    action = request.POST.get("action")
    if action == "skip":
        queue.skip(word)
        return _bench(request, project, skipped=word)
    if action == "defer":
        queue.defer(project, request.user, word, request.POST.get("note", ""))
        return _bench(request, project)
    choices = VerdictForm(request.POST).choices(word)
    try:
        decide(project, request.user, choices)
    except Conflict as conflict:
        add_comment(project, request.user, word.lemma, in_words(project, choices))
        return _bench(request, project, conflict=conflict, contested=word)
    word = choices[0].candidate  # as it is now
    if word.state not in Candidate.OPEN or (action == "accept" and not choices[0].stay):
        return _bench(request, project)
    typed = (
        {} if action == "stay" else {name: request.POST.get(name) for name in ("gloss", "example")}
    )
    return _bench(
        request,
        project,
        word,
        typed=typed | {name: request.POST.get(name) for name in ("lemma", "pos")},
    )


@project_view(post=Role.REVIEWER)
def undo(request: Request, project: Project) -> HttpResponse:
    """Take back a skip or one of the user's decisions, and show its word again with what was typed."""
    if "skipped" in request.POST:
        word = _word(project, key_in(request.POST, "skipped"))
        queue.unskip(word)
        return _bench(request, project, word)
    change = change_to_undo(project, key_in(request.POST, "change"), user=request.user)
    words = [key for model, key, *_fields in change.steps if model == "candidate"]
    decided = list(change.decisions.values_list("candidate", "lemma").distinct()[:2])
    revert(change, request.user)
    key, lemma = decided[0] if len(decided) == 1 else (words[0] if len(words) == 1 else 0, "")
    typed = change.evidence | {"lemma": lemma if change.action == "word:accept" else ""}
    return _bench(
        request, project, project.candidates.filter(pk=key).first(), typed=typed, undone=change
    )


def _bench(
    request: Request, project: Project, word: Candidate | None = None, **told: Any
) -> HttpResponse:
    """The card of this word, or else of the next in the queue."""
    filters = FilterForm(project, request.GET)
    address = reverse("review", args=[project.slug]) + f"?{filters.query}".rstrip("?")
    if request.method == "POST" and not request.htmx:
        return redirect(address)
    words = filters.selection.words()
    if not filters.selection.is_open:
        words = words.none()
    is_mine = queue.hold(request.user, word) if word else True
    word = word or queue.hand_out(request.user, words)
    context = told | {
        "filters": filters,
        "left": words.count(),
        "tally": queue.tally(project, request.user),
        "recent": queue.recent_changes(project, request.user),
    }
    if word:
        context |= _card(request, filters, word) | {
            "lines": lines_of(project, word.lemma, word.pos),
            "held": not is_mine,
        }
    else:
        context["deferred"] = project.candidates.filter(state=Candidate.State.DEFERRED).count()
    if request.htmx:
        return replace_url(render(request, "review/bench.html", context), address)
    return render(request, "review/review.html", context)


def _card(request: Request, filters: FilterForm, word: Candidate) -> dict[str, Any]:
    project, asked = request.project, request.GET
    card = card_of(project, word)
    lemma = asked.get("lemma", "").strip()
    return {
        "candidate": word,
        "card": card,
        "lemma": lemma or word.lemma,
        "spot": spot_of(project, card, asked.get("as", ""), asked.get("at", ""), lemma),
        "tick_narrower": "narrower" in asked,
        "link": _link(filters, word),
        "word_classes": WORD_CLASSES,
        "kinds_of_junk": [kind for kind in Decision.Junk if kind != Decision.Junk.FORM],
    }


def _link(filters: FilterForm, word: Candidate) -> str:
    query = urlencode(filters.chosen | {"word": word.pk})
    return f"{reverse('review', args=[filters.selection.project.slug])}?{query}"


@project_view(get=Role.REVIEWER)
def search(request: Request, project: Project) -> HttpResponse:
    word, typed = (
        _word(project, key_in(request.GET, "word")),
        " ".join(request.GET.get("find", "").split()),
    )
    wordnets = filter(None, [project.wordnet_id, project.pivot_id])
    pos = request.GET.get("part", word.pos)
    keys = [key for wordnet in wordnets for key in search_synsets(wordnet, typed, pos, FOUND)]
    found = list(read_synsets(keys, paths=True).values())
    is_known = any(one.wordnet_id == project.wordnet_id and typed in one.lemmas for one in found)
    link = _link(FilterForm(project, request.GET), word)
    context = {"found": found, "typed": typed, "is_known": is_known, "link": link}
    return render(request, "review/found.html", context)


@project_view(post=Role.REVIEWER)
def add_word(request: Request, project: Project) -> HttpResponse:
    if (pos := request.POST.get("pos") or "n") not in dict(WORD_CLASSES):
        raise InputError(_("Choose a part of speech."))
    lemma, gloss = (
        clean_lemma(request.POST.get("lemma", "")),
        clean_passage(request.POST.get("gloss", "")),
    )
    [word] = candidates_for(project, [Candidate(lemma=lemma, pos=pos, gloss=gloss)])
    return redirect(_link(FilterForm(project, request.GET), word))
