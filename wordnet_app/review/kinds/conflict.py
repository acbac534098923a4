"""What an update and the team have both changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.questions import WordSubject
from wordnet_app.exchange.updating import settling
from wordnet_app.exchange.updating.conflicts import BOTH, CONFLICT, THEIRS
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.review.choices import Choice
from wordnet_app.review.edits import Edit, Step
from wordnet_app.review.kinds.base import Kind
from wordnet_app.review.lookup import Lookup


@dataclass
class TakeTheirs(Step):
    lemma: str
    detail: dict[str, Any]
    beside_ours: bool

    @property
    def sentence(self) -> str:
        if self.beside_ours:
            return self._worded(str(_("Their “%(lemma)s” is added beside ours")))
        return self._worded(str(_("“%(lemma)s” becomes as they have it")))

    def apply(self, editor: Editor) -> None:
        settling.take_theirs(editor, self.detail)
        if self.detail["twin"] and not self.beside_ours:
            settling.merge_twins(editor, self.detail)


class Conflict(Kind):
    name = CONFLICT
    subject = WordSubject
    label = _("Conflicts")
    question = _("Which side should stand?")
    acceptance = _("theirs taken")
    dismissal = _("Keep ours")
    dismissed = _("Kept our side of “%(word)s”")
    template = "review/kinds/conflict.html"
    relations = without_target = (THEIRS, BOTH)
    rejects_singly = False

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        card, answer = choices[0].candidate, choices[0].relation
        if not card.detail or earlier:
            raise InputError(_("There is no such conflict, or it has been settled."))
        if answer == BOTH and not card.detail["twin"]:
            raise InputError(_("Both can be kept only where each side added a synset."))
        return Edit([TakeTheirs(card.lemma, card.detail, beside_ours=answer == BOTH)])

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        """Only a person can say which side was meant."""
        return set()
