"""Which words wait for a second opinion, and taking it."""

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.questions import WordSubject
from pipeline.text.normalise import normalise, search_key
from wordnet_app.history.changes import changing
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.team import Glimpse, Opinion
from wordnet_app.review import queue
from wordnet_app.review.deciding import REJECT
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.opinions.answers import answer_in, canonical, checked
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

LOTS, STRIDE = 10_000, 6181  # near the golden section, so that any run of keys is sampled evenly


def set_share(project: Project, share: float) -> None:
    project.second_opinion_share = share
    project.save(update_fields=["second_opinion_share"])


def waiting_for(project: Project, user: User) -> QuerySet[Candidate]:
    """The sample's cards that others decided. Nothing marks them, so the first cannot know."""
    if not project.second_opinion_share:
        return project.candidates.none()
    closed = project.candidates.filter(state__in=Candidate.DECIDED, opinion=None)
    closed = closed.filter(kind__in=[name for name, kind in KINDS.items() if kind.takes_opinions])
    # A synset that was merged away can no longer be shown.
    of_words = [name for name, kind in KINDS.items() if kind.subject is WordSubject]
    closed = closed.filter(Q(kind__in=of_words) | Q(synset__isnull=False) | ~Q(concept=""))
    lot = (F("pk") % LOTS * STRIDE + project.key.int % LOTS) % LOTS
    sample = closed.alias(lot=lot).filter(lot__lt=round(project.second_opinion_share * LOTS))
    decisions = Decision.objects.filter(candidate=OuterRef("pk"))
    glimpses = Glimpse.objects.filter(candidate=OuterRef("pk"), user=user)
    unseen = sample.filter(~Exists(decisions.filter(user=user)), ~Exists(glimpses))
    return unseen.filter(Exists(decisions)).order_by("pk")


def hand_out(project: Project, user: User) -> Candidate | None:
    words = waiting_for(project, user)
    # Whoever decided it is done with it.
    words.filter(decisions__user=F("holder")).update(holder=None)
    return queue.hand_out(user, words)


def search_blind(word: Candidate, typed: str) -> list[SynsetSummary]:
    """Neither shows the word where it was put, nor finds that synset through it."""
    hidden = set(map(normalise, [word.lemma, *word.decisions.values_list("lemma", flat=True)]))
    found = read_synsets(
        search_synsets(word.project.wordnet_id, typed, word.pos), paths=True
    ).values()
    for synset in found:
        synset.members = [
            member for member in synset.members if normalise(member.lemma) not in hidden
        ]
        synset.path = [step for step in synset.path if normalise(step.name) not in hidden]
    return [
        synset
        for synset in found
        if any(search_key(typed) in search_key(lemma) for lemma in synset.lemmas)
    ]


def give(project: Project, user: User, word: Candidate, answer: str) -> None:
    """It changes no wordnet. A word with several senses is agreed on if the answer is any."""
    with changing(project, user, "opinion:give") as editor:
        if not waiting_for(project, user).filter(pk=word.pk).exists():
            message = _(
                "“%s” no longer waits for your opinion. Someone was quicker, or you have looked "
                "it up."
            )
            raise InputError(message % word.lemma)
        second = canonical(word, checked(word, answer))
        decisions = list(word.decisions.order_by("pk"))
        positive = [one for one in decisions if one.verdict != REJECT] or decisions[-1:]
        firsts = {canonical(word, answer_in(decision)): decision.user for decision in positive}
        first = second if second in firsts else next(iter(firsts))
        answers = {
            "first": first,
            "first_user": firsts[first],
            "second": second,
            "second_user": user,
        }
        editor.create(Opinion(project=project, candidate=word, disputed=first != second, **answers))
        editor.describe(_("Gave a second opinion on “%s”") % word.lemma, word.lemma)
