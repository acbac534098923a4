"""The card: one question at a time.

The page is loaded once. Its script then asks for pieces: a card, a step on it, or the answer to a
verdict, which says what has been saved.
"""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from pipeline.limits import GLOSS_CHARACTERS
from wordnet_app.access import Request, change_to_undo, project_view
from wordnet_app.forms import key_in, keys_in
from wordnet_app.history.reverting import revert
from wordnet_app.models import Candidate, Change, Decision, Project, Role
from wordnet_app.proposals import on_demand
from wordnet_app.review import queue
from wordnet_app.review.cards import card_of
from wordnet_app.review.comments import add_comment, comments_on
from wordnet_app.review.deciding import ACCEPT, TOP, Conflict, decide
from wordnet_app.review.drawing import Drawing
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.opinions import blindness
from wordnet_app.review.suggestions import relations_to_add
from wordnet_app.review.summaries import in_words
from wordnet_app.review.views.filters import WORD_CLASSES, FilterForm
from wordnet_app.review.views.verdict import VerdictForm

Context = dict[str, Any]

JUNK_KEYS = {Decision.Junk.COMPOSITIONAL: "p", Decision.Junk.RARE: "q"}
KINDS_OF_JUNK = [
    (junk, JUNK_KEYS.get(junk, "")) for junk in Decision.Junk if junk != Decision.Junk.FORM
]
MOST_KEPT = 20  # cards that one browser holds


class ReviewPage:
    """One request's view of a reviewer's queue."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.project = request.project
        self.filters = FilterForm(self.project, request.GET)
        self.words = self.filters.selection.queue_for(request.user)
        self.kind = KINDS.get(self.filters.selection.kind)
        self.keeping = keys_in(request.GET, "keeping")[:MOST_KEPT]
        self.path = reverse("review", args=[self.project.slug])
        self.address = f"{self.path}?{self.filters.query}".rstrip("?")

    def link_to(self, word: Candidate) -> str:
        return f"{self.path}?{urlencode(self.filters.chosen | {'word': word.pk})}"

    def render(self, template: str, context: Context) -> HttpResponse:
        context |= {"filters": self.filters, "queue": self.address}
        return render(self.request, template, context)

    def answer(self, context: Context) -> HttpResponse:
        if not self.request.htmx:
            return redirect(self.address)
        return self.render("review/card/answer.html", context | self.progress())

    def progress(self) -> Context:
        user = self.request.user
        left = self.words.count()
        if self.kind and self.filters.chosen.keys() == {"kind"}:
            left += self.kind.still_to_come(self.project)
        return {
            "left": left,
            "tally": queue.tally(self.project, user),
            "recent": queue.recent_changes(self.project, user),
        }

    def replenish(self) -> None:
        if self.kind:
            self.kind.replenish(self.project)

    def next_card(self) -> Context:
        word = queue.hand_out(self.request.user, self.words, self.keeping)
        if word is None or word.skipped:
            self.replenish()
            word = queue.hand_out(self.request.user, self.words, self.keeping)
        if word:
            return self.card(word, QueryDict())
        return self.progress() | {
            "frame": "review/card/finished.html",
            "queues": queue.queues_of(self.project),
            "deferred": self.project.candidates.filter(state=Candidate.State.DEFERRED).count(),
        }

    def held_card(self, word: Candidate, step: QueryDict) -> Context:
        is_mine = queue.hold(self.request.user, word, self.keeping)
        return self.card(word, step) | {"held": not is_mine}

    def card(self, word: Candidate, step: QueryDict) -> Context:
        card, selection = card_of(self.project, word), self.filters.selection
        offered = [place.proposal for place in card.places]
        if selection.by_place:  # the place that its row in the table showed
            offered = selection.places_of([word])[word.pk] + offered
        drawing = Drawing(self.project, card, step, next(iter(offered), None))
        if self.project.second_opinion_share:
            blindness.note_shown(self.project, self.request.user, drawing.synsets_shown)
        return card.kind.context(self.project, card, step) | {
            "frame": "review/card.html",
            "candidate": word,
            "card": card,
            "kind": card.kind,
            "drawing": drawing,
            "link": self.link_to(word),
            "is_decided": word.state not in Candidate.OPEN,
            "word_classes": WORD_CLASSES,
            "kinds_of_junk": KINDS_OF_JUNK,
        }


def word_in(project: Project, data: QueryDict, name: str = "word") -> Candidate:
    return get_object_or_404(project.candidates, pk=key_in(data, name))


# After Back, a stored page would show a word that has since been decided.
@never_cache
@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def review(request: Request, project: Project) -> HttpResponse:
    page = ReviewPage(request)
    on_demand.keep_ready(project, may_start=not request.htmx)
    if request.method == "POST":
        return page.answer(_act(page, word_in(project, request.POST), request.POST))
    if request.htmx.target == "step":
        word = word_in(project, request.GET)
        return page.render("review/card/body.html", page.card(word, request.GET))
    if not request.htmx:
        page.replenish()
    if "word" in request.GET:
        context = page.held_card(word_in(project, request.GET), request.GET)
    else:
        context = page.next_card()
    if request.htmx:
        return page.render(context["frame"], context)
    context |= page.progress() | {
        "queues": queue.queues_of(project),
        "relations": relations_to_add(project),
        "word_classes": WORD_CLASSES,
    }
    return page.render("review/review.html", context)


def _act(page: ReviewPage, word: Candidate, posted: QueryDict) -> Context:
    project, user, action = page.project, page.request.user, posted.get("action", "accept")
    if action == "skip":
        queue.skip(word)
        return {"skipped": word}
    if action == "defer":
        queue.defer(project, user, word, posted.get("note", ""))
        return _keep_typed(page, word, posted, "comment", "gloss", "example")
    choices = VerdictForm(posted).choices(word)
    try:
        decide(project, user, choices)
    except Conflict as conflict:
        _comment(page, word, in_words(project, choices))
        _keep_typed(page, word, posted, "comment", "extra")
        return {"conflict": conflict, "commented": page.link_to(word)}
    word.refresh_from_db()
    is_accepted = choices[0].verdict == ACCEPT
    if is_accepted and not choices[0].stay:
        return _keep_typed(page, word, posted, "comment")
    if word.state not in Candidate.OPEN:
        return _keep_typed(page, word, posted, "comment", "gloss", "example")
    # The card stays. After a rejection the browser still has what was typed.
    told = _keep_typed(page, word, posted, "comment") if is_accepted else {}
    carried = ("lemma", "pos") if is_accepted else ("lemma", "pos", "extra")
    step = QueryDict(urlencode({name: posted.getlist(name) for name in carried}, doseq=True))
    return told | page.card(word, step)


def _keep_typed(page: ReviewPage, word: Candidate, posted: QueryDict, *names: str) -> Context:
    """Text that the verdict has no use for becomes a comment."""
    texts = [text.strip() for name in names for text in posted.getlist(name)]
    if typed := "\n".join(text for text in texts if text and text != word.gloss):
        _comment(page, word, typed)
        return {"commented": page.link_to(word)}
    return {}


def _comment(page: ReviewPage, word: Candidate, text: str) -> None:
    """Once, though the verdict be sent again."""
    user = page.request.user
    text = text[:GLOSS_CHARACTERS].strip()
    if not comments_on(page.project, word.lemma).filter(user=user, text=text).exists():
        add_comment(page.project, user, word.lemma, text)


@project_view(post=Role.REVIEWER)
def undo(request: Request, project: Project) -> HttpResponse:
    """Take back a skip or one of the user's decisions, and show its card again as it was."""
    page = ReviewPage(request)
    if "skipped" in request.POST:
        word = word_in(project, request.POST, "skipped")
        queue.unskip(word)
        return page.answer(page.held_card(word, QueryDict()))
    change = change_to_undo(project, key_in(request.POST, "change"), user=request.user)
    key, step = _card_of_change(change)
    revert(change, request.user)
    if undecided := project.candidates.filter(pk=key).first():
        context = page.held_card(undecided, QueryDict(urlencode(step)))
        return page.answer(context | {"undone": change, "typed": change.evidence})
    return page.answer(page.next_card() | {"undone": change})


def _card_of_change(change: Change) -> tuple[int, dict[str, str]]:
    """The key of its candidate, or 0 if it has several, and the step to what was accepted."""
    keys = set(change.decisions.values_list("candidate", flat=True).distinct()[:2])
    keys = keys or {key for model, key, *_fields in change.steps if model == "candidate"}
    if len(keys) != 1:
        return 0, {}
    step = {}
    if accepted := change.decisions.filter(verdict=ACCEPT).order_by("pk").first():
        step = {"as": accepted.relation or TOP, "at": accepted.target, "lemma": accepted.lemma}
    return keys.pop(), step
