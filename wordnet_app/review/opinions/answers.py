"""An answer is text: "junk", "unplaced", "top", or a relation, a space and a target."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.attach.cards import NEW, PIVOT
from pipeline.errors import InputError
from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import senses_of, synsets_named
from wordnet_app.models import Candidate, Decision, Project, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding import ACCEPT, JUNK, REJECT, TOP, Choice
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.pivoting import counterparts

UNPLACED = Candidate.State.UNPLACED
WITHOUT_TARGET = {
    JUNK: Candidate.State.JUNK.label,
    UNPLACED: UNPLACED.label,
    TOP: gettext_lazy("a top synset"),
}


class Reading(NamedTuple):
    """An answer, to be shown."""

    kind: object
    target: str
    synset: SynsetSummary | None


def kind_of(answer: str) -> str:
    return answer.partition(" ")[0]


def target_of(answer: str) -> str:
    return answer.partition(" ")[2]


def answer_in(decision: Decision) -> str:
    if decision.verdict == ACCEPT:
        return f"{decision.relation} {decision.target}" if decision.target else TOP
    return JUNK if decision.verdict == JUNK else UNPLACED


def choice_for(word: Candidate, answer: str) -> Choice:
    if answer in (JUNK, UNPLACED):
        return Choice(word, JUNK if answer == JUNK else REJECT)
    return Choice(word, ACCEPT, kind_of(answer), target_of(answer))


def checked(project: Project, answer: str) -> str:
    target = target_of(answer)
    exists = target.startswith(NEW) or synsets_named(project, [target])
    if answer not in WITHOUT_TARGET and not (kind_of(answer) in RelationKind.values and exists):
        raise InputError(_("That place is not in the wordnet. It may have been merged or deleted."))
    return answer


def canonical(word: Candidate, answer: str) -> str:
    """A new word, or a pivot's synset, is the same answer as the synset that it has since become."""
    project, target, key = word.project, target_of(answer), None
    if target.startswith(NEW):
        lemma = target.removeprefix(NEW)
        key = senses_of(project, [lemma]).get((normalise(lemma), word.pos), [0])[0]
    elif target.startswith(PIVOT):
        lent = [synset.pk for synset in synsets_named(project, [target]).values()]
        key = next((synset.pk for synset in counterparts(project.wordnet_id, lent).values()), None)
    return f"{kind_of(answer)} {Synset.objects.get(pk=key).uid}" if key else answer


def readings(project: Project, answers: Iterable[str]) -> dict[str, Reading]:
    answers = set(answers)
    keys = {
        target: synset.pk
        for target, synset in synsets_named(project, map(target_of, answers)).items()
    }
    shown, kinds = read_synsets(keys.values()), {**WITHOUT_TARGET, **dict(RelationKind.choices)}
    return {
        answer: Reading(
            kinds.get(kind_of(answer)),
            target_of(answer).removeprefix(NEW),
            shown.get(keys.get(target_of(answer), 0)),
        )
        for answer in answers
    }
