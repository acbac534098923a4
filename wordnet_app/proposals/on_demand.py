"""Places for a word that someone has just typed, from the models that the last run kept."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pipeline.attach.cards import Word
from pipeline.errors import InputError
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.models import Candidate, Project
from wordnet_app.proposals import kept, publishing, runs
from wordnet_app.proposals.memory import memories

MOST_WORDS = 20  # at a time; a longer list takes a run
PAGE_SECONDS = 1.0  # the page that was asked for loads first


def obstacle(project: Project) -> str:
    """Why a typed word can have no places, if it cannot. Only a run may train."""
    if not project.run_id:
        return _("A typed word gets its places from a run's models, and there has been no run.")
    if runs.out_of_date(project):
        return _("A typed word gets no places, since the evidence has changed after the last run.")
    if not kept.has_models(project):
        return _(
            "A typed word gets no places, since the last run's models are from another release of "
            "lexreview, or are not on this server."
        )
    return ""


def keep_ready(project: Project, may_start: bool = True) -> None:
    """Someone is at work here, and may type a word. That is too little to oust another project."""
    memory = memories.find(project)
    is_wanted = not memory.serves(project) if memory else memories.has_room()
    if may_start and is_wanted and not obstacle(project):
        memories.of(project).prepare(project, PAGE_SECONDS)


def prepare(project: Project) -> None:
    """Someone has begun to type a word."""
    if not obstacle(project):
        memories.of(project).prepare(project)


def place(project: Project, words: Sequence[Word]) -> tuple[list[Candidate], list[Word]]:
    """The words' cards, now in the queue, and the words that the wordnet has already.

    A word has several cards if the dictionary has several senses of it.
    """
    from pipeline.proposing.run import run

    if reason := obstacle(project):
        raise InputError(reason)
    assert project.run
    memory = memories.of(project)
    models = memory.models(project)
    with memory.in_use:
        found = run(models, words)
    return publishing.add(project.run, found.cards), found.known


def card_for(project: Project, word: Word) -> Candidate:
    """A typed word's first card: with places if it can have them, and else to be placed by hand."""
    draft = Candidate(lemma=word.lemma, pos=word.pos, gloss=word.gloss)
    cards = [] if obstacle(project) else place(project, [word])[0]
    still_open = [card for card in cards if card.state in Candidate.OPEN]
    return (still_open or cards or candidates_for(project, [draft]))[0]
