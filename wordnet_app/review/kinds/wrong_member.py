"""A word of a linked synset that the dictionary or the encoder contradicts."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pipeline.audit.suspects import REMOVE, WRONG_MEMBER
from pipeline.errors import InputError
from pipeline.questions import SenseSubject
from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import synsets_of_words
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import Operation
from wordnet_app.review.choices import ACCEPT, Choice
from wordnet_app.review.edits import Edit, RemoveWord, Step, SynsetRef
from wordnet_app.review.kinds.placing import Planner
from wordnet_app.review.kinds.suspecting import Suspecting, only
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet import pivoting


@dataclass
class AwaitWord(Step):
    """Nobody has said that the language lacks a word for it, so it is not made a lexical gap."""

    synset: SynsetRef

    @property
    def sentence(self) -> str:
        return gettext("The synset keeps its place and its concept, and waits for another word")

    def apply(self, editor: Editor) -> None:
        synset = self.synset.current()
        wordless = pivoting.UNLEXICALISED | {"dc:source": pivoting.SOURCE}
        editor.update(synset, extra=synset.extra | wordless)


class WrongMember(Suspecting):
    name = WRONG_MEMBER
    subject = SenseSubject
    label = _("Wrong members")
    question = _("Is this word in the wrong synset?")
    template = "review/kinds/wrong_member.html"
    relations = ("synonym", REMOVE)
    without_target = (REMOVE,)
    operations = (Operation.REPLACE, Operation.REMOVE)

    def validate(self, choice: Choice, lookup: Lookup) -> None:
        super().validate(choice, lookup)
        if choice.relation != REMOVE and not choice.aim.is_synset:
            raise InputError(gettext("It can move only to a synset, or to the pivot's."))

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        choice = only(choices)
        candidate = choice.candidate
        synset = SynsetRef(candidate.synset)
        if not synset.sense_of(candidate.lemma):
            raise InputError(gettext("“%s” has left that synset already.") % candidate.lemma)
        steps, heir = ([], None) if choice.relation == REMOVE else self._joining(choice, lookup)
        steps.append(RemoveWord(synset, candidate.lemma, heir))
        if synset.row.senses.count() == 1:
            steps.append(AwaitWord(synset))
        return Edit(steps, heir or synset)

    def _joining(self, choice: Choice, lookup: Lookup) -> tuple[list[Step], SynsetRef]:
        """The word joins its new synset as a new word would."""
        candidate = choice.candidate
        if lookup.own(choice.target, candidate.pos) == candidate.synset:
            raise InputError(gettext("It is there already."))
        word = Candidate(lemma=candidate.lemma, pos=candidate.pos)
        joining, planner = Choice(word, ACCEPT, "synonym", choice.target), Planner(lookup, ())
        planner.add(joining)
        return planner.edit.steps, planner.edit.synsets[joining]

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        senses = synsets_of_words(project, [one.lemma for one in candidates])
        return {
            one
            for one in candidates
            if one.synset_id not in senses.get((normalise(one.lemma), one.pos), ())
        }
