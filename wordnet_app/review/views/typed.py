"""A word of the reviewer's own, typed on the card or under a list."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from pipeline.attach.cards import Word
from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in
from wordnet_app.models import Project, Role
from wordnet_app.proposals import batches, on_demand
from wordnet_app.review.views.card import ReviewPage
from wordnet_app.review.views.filters import WORD_CLASSES
from wordnet_app.review.word_list import lists_of
from wordnet_app.wordnet.editing.checks import clean_lemma, clean_passage


@project_view(post=Role.REVIEWER)
def add_word(request: Request, project: Project) -> HttpResponse:
    pos = request.POST.get("pos") or "n"
    if pos not in dict(WORD_CLASSES):
        raise InputError(_("Choose a part of speech."))
    lemma = clean_lemma(request.POST.get("lemma", ""))
    word = Word(lemma, pos, clean_passage(request.POST.get("gloss", "")))
    card = on_demand.card_for(project, word)
    if batch := lists_of(project).filter(pk=key_in(request.POST, "list")).first():
        batches.add_to_list(batch, word, card)
    return redirect(ReviewPage(request).link_to(card))


@project_view(post=Role.REVIEWER)
def prepare(request: Request, project: Project) -> HttpResponse:
    """Sent as someone begins to type."""
    on_demand.prepare(project)
    return HttpResponse(status=204)
