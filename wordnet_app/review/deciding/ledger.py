"""The record of decisions: what stands against a choice, and what is noted once it is carried out."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Proposal, Synset
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review.deciding.choices import ACCEPT, JUNK, REJECT, Choice, Conflict

Place = tuple[str, str]  # relation, target


class Ledger:
    """Holds the decisions and proposals of some words, read at once under the project's lock."""

    def __init__(self, editor: Editor, candidates: Sequence[Candidate], in_bulk: bool) -> None:
        self.editor, self.in_bulk = editor, in_bulk
        self.unsaved: list[Decision] = []
        keys = {candidate.pk for candidate in candidates}
        self.decisions: dict[int, list[Decision]] = defaultdict(list)
        for decision in (
            Decision.objects.filter(candidate__in=keys).select_related("user").order_by("pk")
        ):
            self.decisions[decision.candidate_id].append(decision)
        self.proposals: dict[int, dict[Place, tuple[float, bool, str]]] = defaultdict(dict)
        proposals = Proposal.objects.current().filter(candidate__in=keys)
        for key, relation, target, confidence, calibrated, pattern in proposals.values_list(
            "candidate", "relation", "target", "confidence", "calibrated", "pattern"
        ):
            self.proposals[key][relation, target] = confidence, calibrated, pattern

    def of(self, candidate: Candidate) -> list[Decision]:
        return self.decisions[candidate.pk]

    def repeats(self, choice: Choice) -> bool:
        """So a retry, or a sheet imported twice, does nothing. Agreeing with a colleague must not drop one's gloss."""
        for decision in self.of(choice.candidate):
            if (
                decision.verdict == choice.verdict
                and _same_place(decision, choice)
                and _same_word(decision, choice)
            ):
                rival = decision.user_id != self.editor.change.user_id and self._unseen(
                    decision, choice
                )
                return not (rival and (choice.gloss or choice.example))
        return False

    def _unseen(self, decision: Decision, choice: Choice) -> bool:
        return bool(
            choice.since
            and decision.made > choice.since
            and decision.change_id != self.editor.change.pk
        )

    def check(self, choice: Choice) -> None:
        for decision in self.of(choice.candidate):
            unseen = self._unseen(decision, choice)
            if unseen and (
                decision.verdict != REJECT or not decision.target or _same_place(decision, choice)
            ):
                raise Conflict(_decided_first(decision, choice))
            if decision.verdict == JUNK and not choice.since:
                raise Conflict(_decided_first(decision, choice))
            overturns = choice.verdict == JUNK or (
                choice.verdict == REJECT and _same_place(decision, choice)
            )
            if decision.verdict == ACCEPT and overturns:
                raise InputError(
                    _("“%s” has been accepted. Undo that first.") % choice.candidate.lemma
                )

    def record(self, choice: Choice, synset: Synset | None) -> None:
        candidate, change = choice.candidate, self.editor.change
        earlier = self.of(candidate)
        if (
            choice.verdict == ACCEPT
        ):  # a word's acceptances come first, so these are from other changes
            for overruled in [
                one for one in earlier if one.verdict == JUNK or _rejects(one, choice)
            ]:
                earlier.remove(overruled)
                self.editor.delete(overruled)
        relation, target = place_of(choice)
        confidence, calibrated, pattern = self.proposals[candidate.pk].get(
            (relation, target), (None, False, "")
        )
        decision = Decision(
            project_id=change.project_id,
            candidate_id=candidate.pk,
            change_id=change.pk,
            user_id=change.user_id,
            verdict=choice.verdict,
            relation=relation,
            target=target,
            synset_id=synset.pk if synset else None,
            lemma=choice.lemma,
            junk=choice.junk,
            in_bulk=self.in_bulk,
            confidence=confidence,
            calibrated=calibrated,
            pattern=pattern,
        )
        earlier.append(decision)
        self.unsaved.append(decision)
        self.editor.update(candidate, state=self._state_after(choice))

    def close(self) -> None:
        self.editor.create_all(self.unsaved)

    def _state_after(self, choice: Choice) -> str:
        if choice.verdict == JUNK:
            return Candidate.State.JUNK
        if choice.verdict == ACCEPT:
            return Candidate.State.WAITING if choice.stay else Candidate.State.PLACED
        decisions = self.of(choice.candidate)
        offered = {
            place
            for place in self.proposals[choice.candidate.pk]
            if place[0] != RelationKind.HYPONYM
        }
        used_up = offered and offered <= {
            (decision.relation, decision.target) for decision in decisions
        }
        if choice.candidate.state not in Candidate.OPEN or (choice.target and not used_up):
            return choice.candidate.state
        placed = any(decision.verdict == ACCEPT for decision in decisions)
        return Candidate.State.PLACED if placed else Candidate.State.UNPLACED


def place_of(choice: Choice) -> Place:
    return (choice.relation, choice.target) if choice.target else ("", "")


def _same_place(decision: Decision, choice: Choice) -> bool:
    return (decision.relation, decision.target) == place_of(choice)


def _same_word(decision: Decision, choice: Choice) -> bool:
    return choice.verdict != ACCEPT or decision.lemma == choice.lemma


def _rejects(decision: Decision, choice: Choice) -> bool:
    return decision.verdict == REJECT and _same_place(decision, choice)


def _decided_first(decision: Decision, choice: Choice) -> str:
    names = {"word": choice.candidate.lemma, "who": decision.user or _("Someone")}
    if decision.verdict == JUNK:
        return _("%(who)s has already marked “%(word)s” as not a word.") % names
    if decision.verdict == REJECT:
        return _("%(who)s has already rejected that for “%(word)s”.") % names
    return _("%(who)s has already placed “%(word)s”.") % names
