"""What a kind of candidate says for itself. All else is written once, for every kind."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.errors import InputError
from pipeline.questions import Subject
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import Operation
from wordnet_app.review.choices import Choice
from wordnet_app.review.edits import Edit
from wordnet_app.review.lookup import Lookup
from wordnet_app.review.touched import Touched

if TYPE_CHECKING:
    from wordnet_app.review.cards import Card

Text = str | Promise


class Kind(ABC):
    name: str  # in the database, addresses, sheets and the API
    subject: type[Subject]

    # How it is drawn.
    label: Text  # of its queue
    question: Text
    acceptance: Text = gettext_lazy("done")
    dismissal: Text = gettext_lazy("It is right as it is")
    dismissed: Text = gettext_lazy("“%(word)s” is right as it is")  # in the history
    template = "review/kinds/plain.html"

    # What may be answered.
    relations: Collection[str]
    without_target: Collection[str] = ()  # those of the relations that take none
    operations: Sequence[str] = (Operation.ADD,)
    takes_junk = False
    rejects_singly = True  # one answer at a time, beside dismissing them all
    takes_opinions = True  # a second person can answer it, blind
    takes_passages = False  # a gloss and an example

    def validate(self, choice: Choice, lookup: Lookup) -> None:
        """Refuse an answer that makes no sense for this kind, or put it in its plain form."""
        self.check_relation(choice.relation)
        if choice.operation and choice.operation not in self.operations:
            raise InputError(_("The operation must be one of: %s.") % ", ".join(self.operations))
        if not choice.target and choice.relation not in self.without_target:
            raise InputError(_("Say where “%s” belongs: the synset is missing.") % choice.word)

    def check_relation(self, relation: str) -> None:
        if relation not in self.relations:
            raise InputError(_("The relation must be one of: %s.") % ", ".join(self.relations))

    @abstractmethod
    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        """What accepting these choices on one candidate would do. It writes nothing.

        `earlier` are the candidate's acceptances that stand.
        """

    def summary(self, lookup: Lookup, choices: Sequence[Choice], edit: Edit) -> str:
        """How the acceptance reads in the history."""
        return "; ".join(edit.sentences) or _("Accepted “%s”") % choices[0].word

    def context(self, project: Project, card: "Card", query: QueryDict) -> dict[str, Any]:
        """What its template needs beside the card."""
        return {}

    def replenish(self, project: Project) -> None:
        """Add cards that no run makes. Called when its queue is opened, and when it runs out."""
        return

    def still_to_come(self, project: Project) -> int:
        """How many cards `replenish` has yet to add."""
        return 0

    def affected(self, project: Project, touched: Touched) -> Iterable[Candidate]:
        """Its candidates that a change concerns, beside those whose word or synsets it touched."""
        return ()

    @abstractmethod
    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        """Those of these whose question the wordnet no longer raises."""

    def lapsed(self, touched: Touched, acceptances: Sequence[Decision]) -> list[Decision]:
        """Those of these whose work a change has taken away, so that the question is open again."""
        return []

    def state_label(self, state: str) -> Text:
        own = {Candidate.State.PLACED: self.acceptance, Candidate.State.UNPLACED: self.dismissal}
        return own.get(Candidate.State(state), Candidate.State(state).label)
