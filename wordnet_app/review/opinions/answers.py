"""An answer is text: "junk", "unplaced", or a relation and, after a space, any target."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from pipeline.targets import Target
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import relation_label
from wordnet_app.review.choices import ACCEPT, JUNK, REJECT, TOP, Choice
from wordnet_app.review.deciding.validating import validate
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

UNPLACED = Candidate.State.UNPLACED


class Reading(NamedTuple):
    """An answer, to be shown."""

    relation: object
    target: str
    synset: SynsetSummary | None


def relation_in(answer: str) -> str:
    return answer.partition(" ")[0]


def target_in(answer: str) -> str:
    return answer.partition(" ")[2]


def answer_in(decision: Decision) -> str:
    if decision.verdict == ACCEPT:
        return f"{decision.relation or TOP} {decision.target}".strip()
    return JUNK if decision.verdict == JUNK else UNPLACED


def choice_for(candidate: Candidate, answer: str) -> Choice:
    if answer in (JUNK, UNPLACED):
        return Choice(candidate, JUNK if answer == JUNK else REJECT)
    return Choice(candidate, ACCEPT, relation_in(answer), target_in(answer))


def checked(candidate: Candidate, answer: str) -> str:
    choice = choice_for(candidate, answer)
    validate(choice, Lookup(candidate.project))
    return f"{choice.relation} {choice.target}".strip() if choice.verdict == ACCEPT else answer


def canonical(candidate: Candidate, answer: str) -> str:
    """A new word, or a pivot's synset, is the same answer as the synset that it has become."""
    lookup, target = Lookup(candidate.project), target_in(answer)
    aim = Target.parse(target)
    # As a synonym, a new word names itself.
    is_parent = aim.is_new and relation_in(answer) != "synonym"
    own = None
    if is_parent or (aim.in_pivot and lookup.find(target)):
        own = lookup.own(target, candidate.pos)
    return f"{relation_in(answer)} {own.uid}" if own else answer


def readings(project: Project, answers: Iterable[tuple[Candidate, str]]) -> list[Reading]:
    answers = list(answers)
    rows = synsets_named(project, [target_in(answer) for _candidate, answer in answers])
    shown = read_synsets(row.pk for row in rows.values())
    found = []
    for candidate, answer in answers:
        relation, target = relation_in(answer), target_in(answer)
        labels = {
            JUNK: Candidate.State.JUNK.label,
            UNPLACED: kind_of(candidate).dismissal,
            TOP: _("a top synset"),
        }
        synset = shown.get(rows[target].pk) if target in rows else None
        label = labels.get(relation) or relation_label(relation)
        found.append(Reading(label, Target.parse(target).name, synset))
    return found
