"""A synset that has its place, but no gloss."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.questions import SynsetSubject
from wordnet_app.candidates.storing import candidates_for, drafts_of
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Candidate, Decision, Project, Sense, Synset
from wordnet_app.review.choices import ACCEPT, Choice
from wordnet_app.review.edits import Annotate, Edit, SynsetRef
from wordnet_app.review.kinds.base import Kind
from wordnet_app.review.lookup import Lookup

# A translated wordnet may have no gloss at all, and nobody should wait for cards for all of it.
CARDS_AT_A_TIME = 1000
GLOSS = "gloss"


class UnfinishedEntry(Kind):
    name = "unfinished"
    subject = SynsetSubject
    label = _("Without a gloss")
    question = _("What does it mean?")
    acceptance = _("finished")
    dismissal = _("It needs none")
    dismissed = _("“%(word)s” needs no gloss")
    template = "review/kinds/unfinished.html"
    relations = without_target = (GLOSS,)
    takes_passages = True
    takes_opinions = False

    def validate(self, choice: Choice, lookup: Lookup) -> None:
        super().validate(choice, lookup)
        if choice.verdict == ACCEPT and not choice.gloss:
            raise InputError(gettext("Write a gloss first, or skip this entry."))

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        choice = choices[0]
        synset = SynsetRef(choice.candidate.synset)
        return Edit([Annotate(synset, choice.word, choice.gloss, choice.example)], synset)

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        glossed: set[int] = set()
        for keys in pieces(one.synset_id for one in candidates):
            synsets = Synset.objects.filter(pk__in=keys).exclude(definitions=[])
            glossed.update(synsets.values_list("pk", flat=True))
        return {one for one in candidates if one.synset_id in glossed}

    def replenish(self, project: Project) -> None:
        """Newest first: those made since the last time, or else the next of the older ones."""
        cards = project.candidates.filter(kind=self.name)
        lacking = self._without_a_card(project)
        waiting = cards.filter(state=Candidate.State.WAITING, skipped=None, position__isnull=False)
        if last := waiting.order_by("-position").first():
            lacking = lacking.filter(pk__gt=last.synset_id)
        keys = dict(lacking.order_by("-pk").values_list("uid", "pk")[:CARDS_AT_A_TIME])
        subjects = [(self.name, SynsetSubject(uid)) for uid in keys]
        drafts = [draft for draft in drafts_of(subjects, keys) if draft]
        for draft in drafts:
            draft.position = project.wordnet.key_of(0) - draft.synset_id
        candidates_for(project, drafts)

    def still_to_come(self, project: Project) -> int:
        return self._without_a_card(project).count()

    def _without_a_card(self, project: Project) -> QuerySet[Synset]:
        has_card = Exists(Candidate.objects.filter(synset=OuterRef("pk"), kind=self.name))
        has_word = Exists(Sense.objects.filter(synset=OuterRef("pk")))
        return Synset.objects.of(project.wordnet_id).filter(has_word, ~has_card, definitions=[])
