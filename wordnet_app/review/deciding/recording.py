"""The record of decisions: what stands against a choice, and what is noted once it is made."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Change, Decision, Proposal
from wordnet_app.models.proposal import WORD, RelationKind
from wordnet_app.review.choices import ACCEPT, JUNK, REJECT, Choice, Conflict
from wordnet_app.review.edits import Edit
from wordnet_app.review.kinds import kind_of

State = Candidate.State


class Offer(NamedTuple):
    """What a decision keeps of its proposal."""

    operation: str = ""
    confidence: float | None = None
    calibrated: bool = False
    pattern: str = ""


@dataclass
class Record:
    """One candidate's decisions and proposals, with what a verdict is about to add and remove."""

    candidate: Candidate
    decisions: list[Decision]
    offers: dict[tuple[str, str], Offer]
    made: dict[Choice, Decision] = field(default_factory=dict)
    overruled: list[Decision] = field(default_factory=list)
    # Acceptances that are repeated with another gloss or example.
    amended: dict[Choice, Decision] = field(default_factory=dict)
    # A gloss that was typed but that no synset takes yet.
    draft: str = ""

    @property
    def acceptances(self) -> list[Decision]:
        """Those from before this verdict."""
        return [one for one in self.decisions if one.verdict == ACCEPT and one.pk]

    def knows(self, relation: str, target: str) -> bool:
        return (relation, target) in {*self.offers, *map(_place_of, self.decisions)}

    def operation_of(self, choice: Choice) -> str:
        proposed = self.offers.get(choice.place, Offer()).operation
        return choice.operation or proposed or kind_of(self.candidate).operations[0]

    def repeated_by(self, choice: Choice) -> Decision | None:
        """So a retry, or a sheet imported twice, does nothing."""
        for decision in self.decisions:
            if decision.verdict == choice.verdict and _place_of(decision) == choice.place:
                # Plain "junk" from someone who has not seen the reason agrees with it.
                agrees = not choice.junk and (not choice.since or _unseen(decision, choice))
                if agrees and choice.verdict == JUNK:
                    return decision
                if (decision.lemma, decision.junk) == (choice.lemma, choice.junk):
                    return decision
        return None

    def amend(self, choice: Choice, decision: Decision, user: int | None) -> None:
        if decision.user_id != user and _unseen(decision, choice):
            raise Conflict(_decided_first(decision, choice))
        self.amended[choice] = decision

    def add(self, choice: Choice, change: Change, in_bulk: bool) -> None:
        for decision in list(self.decisions):
            _check(choice, decision, change)
            if _overrules(choice, decision):
                self.decisions.remove(decision)
                self.overruled.append(decision)
        offer = self.offers.get(choice.place, Offer())
        choice.operation = self.operation_of(choice)
        relation, target = choice.place
        self.made[choice] = Decision(
            project_id=change.project_id,
            candidate_id=self.candidate.pk,
            change_id=change.pk,
            user_id=change.user_id,
            verdict=choice.verdict,
            operation=choice.operation,
            relation=relation,
            target=target,
            lemma=choice.lemma,
            junk=choice.junk,
            gloss=choice.gloss,
            example=choice.example,
            in_bulk=in_bulk,
            confidence=offer.confidence,
            calibrated=offer.calibrated,
            pattern=offer.pattern,
        )
        self.decisions.append(self.made[choice])

    def state_after(self) -> str:
        accepted = [choice for choice in self.made if choice.verdict == ACCEPT]
        if accepted:
            return State.WAITING if accepted[-1].stay else State.PLACED
        if any(choice.verdict == JUNK for choice in self.made):
            return State.JUNK
        if self.candidate.state in Candidate.OPEN and self.made and self._is_used_up():
            return State.PLACED if self.acceptances else State.UNPLACED
        return self.candidate.state

    def _is_used_up(self) -> bool:
        """Nothing fits, or every place has been rejected. A hyponym alone is no place."""
        if any(not choice.relation for choice in self.made):
            return True
        offered = {place for place in self.offers if place[0] != RelationKind.HYPONYM}
        return bool(offered) and offered <= set(map(_place_of, self.decisions))


class Recorder:
    """Reads the records of some candidates at once, and writes what is added to them at once."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.finished: list[Record] = []
        self.decisions: dict[int, list[Decision]] = defaultdict(list)
        self.offers: dict[int, dict[tuple[str, str], Offer]] = defaultdict(dict)
        runs = {candidate.pk: candidate.run_id for candidate in candidates}
        for decision in Decision.objects.filter(candidate__in=runs).order_by("pk"):
            self.decisions[decision.candidate_id].append(decision)
        proposals = Proposal.objects.filter(candidate__in=runs)
        columns = "candidate", "run", "relation", "target", *Offer._fields
        for key, run, relation, target, *offer in proposals.values_list(*columns):
            if run == runs[key]:
                self.offers[key][relation, target] = Offer(*offer)

    def record_of(self, candidate: Candidate) -> Record:
        decisions = [one for one in self.decisions[candidate.pk] if _stands(one, candidate)]
        return Record(candidate, decisions, self.offers[candidate.pk])

    def finish(self, record: Record, edit: Edit) -> None:
        for choice, decision in record.made.items():
            if choice.verdict == ACCEPT:
                synset = edit.synset_of(choice)
                decision.synset_id = synset.pk if synset else None
        self.finished.append(record)

    def save(self, editor: Editor) -> None:
        records = self.finished
        editor.delete_all(one for record in records for one in record.overruled)
        editor.create_all(one for record in records for one in record.made.values())
        for record in records:
            for choice, decision in record.amended.items():
                editor.update(decision, gloss=choice.gloss or decision.gloss)
                editor.update(decision, example=choice.example or decision.example)
        editor.update_each(
            (one.candidate, {"state": one.state_after(), "gloss": one.draft or one.candidate.gloss})
            for one in records
        )


def _stands(decision: Decision, candidate: Candidate) -> bool:
    """Earlier releases kept a word's acceptance when its synset was deleted."""
    return decision.verdict != ACCEPT or candidate.kind != WORD or decision.synset_id is not None


def _place_of(decision: Decision) -> tuple[str, str]:
    return decision.relation, decision.target


def _unseen(decision: Decision, choice: Choice) -> bool:
    return bool(choice.since and decision.pk and decision.made > choice.since)


def _check(choice: Choice, decision: Decision, change: Change) -> None:
    same_place = _place_of(decision) == choice.place
    leaves_it_open = decision.verdict == REJECT and decision.relation and not same_place
    is_this_act = decision.change_id >= (change.part_of_id or change.pk)
    is_own = is_this_act and decision.user_id == change.user_id
    if _unseen(decision, choice) and not leaves_it_open and not is_own:
        raise Conflict(_decided_first(decision, choice))
    changes_own_junk = choice.verdict == JUNK and decision.user_id == change.user_id
    if decision.verdict == JUNK and not choice.since and not changes_own_junk:
        raise Conflict(_decided_first(decision, choice))
    overturns = choice.verdict == JUNK or (choice.verdict == REJECT and same_place)
    if decision.verdict == ACCEPT and overturns:
        raise InputError(_("“%s” has been accepted. Undo that first.") % choice.candidate.lemma)


def _overrules(choice: Choice, decision: Decision) -> bool:
    if not decision.pk or choice.verdict == REJECT:
        return False
    rejected_it = decision.verdict == REJECT and _place_of(decision) == choice.place
    return decision.verdict == JUNK or (choice.verdict == ACCEPT and rejected_it)


def _decided_first(decision: Decision, choice: Choice) -> str:
    names = {"word": choice.candidate.lemma, "who": decision.user or _("Someone")}
    if decision.verdict == JUNK:
        return _("%(who)s has already marked “%(word)s” as not a word.") % names
    if decision.verdict == REJECT:
        return _("%(who)s has already rejected that for “%(word)s”.") % names
    return _("%(who)s has already placed “%(word)s”.") % names
