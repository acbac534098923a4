"""Carry out choices. Each candidate's are applied whole, or change no row."""

import time
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress, silent
from pipeline.text.normalise import search_key
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.history.changes import Editor, changing
from wordnet_app.history.drafts import Draft, until_undisturbed
from wordnet_app.models import Candidate, Change, Project
from wordnet_app.review import comments, summaries
from wordnet_app.review.choices import ACCEPT, REJECT, Choice, Outcome, turn_of
from wordnet_app.review.deciding.planning import Plan, plan_of
from wordnet_app.review.deciding.recording import Recorder
from wordnet_app.review.deciding.validating import validate
from wordnet_app.review.edits import Edit
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.lookup import Lookup
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.editing.additions import Additions
from wordnet_app.wordnet.pivoting import SOURCE

# Other reviewers wait while a part is written. On WordNet 3.0 so many plain additions take a
# quarter of a second. Any other edit takes some 10 ms, and those go on until the time is up.
WORDS_A_PART = 300
SECONDS_A_PART = 0.4
FEWEST_EDITS_A_PART = 8

Group = list[Choice]  # all that are made together on one candidate


def preview(project: Project, choices: Sequence[Choice]) -> Edit:
    """What accepting these choices on one candidate would do now."""
    candidate = choices[0].candidate
    lookup = Lookup(project, choices)
    kind = kind_of(candidate)
    for choice in choices:
        validate(choice, lookup)
    record = Recorder([candidate]).record_of(candidate)
    for choice in choices:
        choice.operation = record.operation_of(choice)
    return kind.plan(lookup, choices, record.acceptances)


def decide(project: Project, user: User | None, choices: Sequence[Choice]) -> Outcome:
    """One person's verdict on one candidate. If any of it is refused, nothing is done."""
    outcome = Outcome()
    with changing(project, user, f"word:{choices[0].verdict}") as editor:
        groups = _groups_of(project, choices)
        decider = Decider(editor, outcome, in_bulk=False, describes=True)
        for group in groups:
            decider.apply(group)
    return outcome


def decide_many(
    project: Project,
    user: User | None,
    choices: Sequence[Choice],
    in_bulk: bool = True,
    progress: Progress = silent,
    **evidence: Any,
) -> Outcome:
    """Verdicts on many candidates. Those that no longer apply are left out and listed.

    They are written in parts, between which others get their turn. The first part stands for all
    in the history, says how much has been applied, and is what to undo.
    """
    outcome = Outcome()
    waiting = deque(_groups_of(project, choices))
    total = len(waiting)
    while waiting:
        progress(_("Applying the verdicts"), total - len(waiting), total)
        first, done_before = outcome.change, len(outcome.done)
        with changing(project, user, "words:decide", **evidence) as editor:
            if first and not Change.objects.standing().filter(pk=first.pk).exists():
                undone = _("The first verdicts were undone meanwhile, so the rest were left out.")
                outcome.refused += [(choice, undone) for group in waiting for choice in group]
                break
            editor.change.part_of = first
            Decider(editor, outcome, in_bulk, describes=total == 1).apply_some(waiting)
            if total > 1 and outcome.change:
                editor.describe(summaries.counted(outcome.done[done_before:]))
                outcome.change.summary = summaries.counted(outcome.done)
                outcome.change.save(update_fields=["summary"])
    return outcome


def decide_all(
    project: Project, user: User | None, choices: Sequence[Choice], in_bulk: bool = True
) -> Outcome:
    """Verdicts on many candidates, as one change. If any is refused, nothing is done."""
    unsaved = [choice.candidate for choice in choices if not choice.candidate.pk]
    groups = _groups_of(project, choices)

    def attempt() -> Outcome:
        outcome, draft = Outcome(), Draft(project, user, "words:decide")
        waiting = deque([replace(choice) for choice in group] for group in groups)
        while True:
            with draft.turn() as editor:
                # A long draft is committed in a turn of its own.
                is_short = not (draft.steps and waiting)
                Decider(editor, outcome, in_bulk, describes=len(groups) == 1).apply_some(waiting)
                if is_short and not waiting and not outcome.refused:
                    if len(groups) > 1:
                        editor.describe(summaries.counted(outcome.done))
                    outcome.change = editor.change if outcome.done else None
                    return outcome
                draft.put_aside(editor)
            if outcome.refused and not waiting:
                return Outcome(refused=outcome.refused)

    outcome = until_undisturbed(project, attempt)
    if outcome.refused:
        stored = project.candidates.filter(pk__in=[one.pk for one in unsaved if one.pk])
        stored.filter(run=None, decisions=None, state=Candidate.State.WAITING).delete()
    return outcome


def _groups_of(project: Project, choices: Sequence[Choice]) -> list[Group]:
    unsaved = [choice for choice in choices if not choice.candidate.pk]
    stored = candidates_for(project, [choice.candidate for choice in unsaved])
    for choice, candidate in zip(unsaved, stored, strict=True):
        choice.candidate = candidate
    groups = defaultdict(list)
    for choice in choices:
        groups[choice.candidate.pk].append(choice)
    return list(groups.values())


class Decider:
    """Applies groups of choices within one change."""

    def __init__(self, editor: Editor, outcome: Outcome, in_bulk: bool, describes: bool) -> None:
        self.editor = editor
        self.outcome = outcome
        self.in_bulk = in_bulk
        self.describes = describes
        editor.project.refresh_from_db(fields=["wordnet", "pivot"])
        editor.provenance["dc:source"] = SOURCE

    def apply(self, group: Group) -> None:
        """Against the wordnet as it is now. Raises InputError, perhaps after having written."""
        recorder, lookup = self._read([group])
        plan = self._plan(group, recorder, lookup)
        if self.describes and plan.done:
            self._describe(plan, lookup)
        plan.edit.apply(self.editor)
        recorder.finish(plan.record, plan.edit)
        self._save(recorder, [plan])

    def apply_some(self, waiting: deque[Group]) -> None:
        """Take from the front as many as make one part."""
        deadline = time.monotonic() + SECONDS_A_PART
        groups = [waiting.popleft() for _turn in range(min(WORDS_A_PART, len(waiting)))]
        others = deque(groups if self.describes else self._apply_additions(groups))
        edits = 0
        while others and (edits < FEWEST_EDITS_A_PART or time.monotonic() < deadline):
            self._apply_or_refuse(others.popleft())
            edits += 1
        waiting.extendleft(reversed(others))

    def _apply_or_refuse(self, group: Group) -> None:
        try:
            with self.editor.attempt():
                self.apply(group)
        except InputError as error:
            if len(group) == 1:
                self.outcome.refused.append((group[0], str(error)))
                return
            for choice in sorted(group, key=turn_of):
                self._apply_or_refuse([choice])

    def _apply_additions(self, groups: list[Group]) -> list[Group]:
        """Write together those that at most add a synset or a word. Gives the others."""
        plain = list(filter(_looks_plain, groups))
        if not plain:
            return groups
        recorder, lookup = self._read(plain)
        accepted = [choice for group in plain for choice in group if choice.verdict == ACCEPT]
        parents = [one.pk for choice in accepted if (one := lookup.find(choice.target))]
        plans, others = [], []
        # The lookup knows nothing of what is added here, so a word's second mention has to wait.
        mentioned: set[str] = set()
        with editing.adding(self.editor, [one.word for one in accepted], parents) as additions:
            for group in groups:
                words = _words_in(group)
                plan = None
                if mentioned.isdisjoint(words) and _looks_plain(group):
                    plan = self._add(group, recorder, lookup, additions)
                if plan:
                    plans.append(plan)
                else:
                    others.append(group)
                mentioned |= words
        self._save(recorder, plans)
        return others

    def _add(
        self, group: Group, recorder: Recorder, lookup: Lookup, additions: Additions
    ) -> Plan | None:
        try:
            plan = self._plan(group, recorder, lookup)
            if plan.edit.addition:
                plan.edit.addition.add(additions)
            elif plan.edit.steps:
                return None
        except InputError:
            return None
        recorder.finish(plan.record, plan.edit)
        return plan

    def _read(self, groups: list[Group]) -> tuple[Recorder, Lookup]:
        """The candidates too: they were read before the lock was taken, or the last edit made."""
        choices = [choice for group in groups for choice in group]
        project = self.editor.project
        keys = {choice.candidate.pk for choice in choices}
        found = Candidate.objects.select_related("synset").in_bulk(keys)
        for choice in choices:
            candidate = found.get(choice.candidate.pk)
            if candidate is None or candidate.project_id != project.pk:
                message = _("“%s” is no longer a candidate. Reload the page.")
                raise InputError(message % choice.candidate.lemma)
            choice.candidate = candidate
        return Recorder(list(found.values())), Lookup(project, choices)

    def _plan(self, group: Group, recorder: Recorder, lookup: Lookup) -> Plan:
        record = recorder.record_of(group[0].candidate)
        return plan_of(group, record, lookup, self.editor.change, self.in_bulk)

    def _save(self, recorder: Recorder, plans: list[Plan]) -> None:
        recorder.save(self.editor)
        done = [choice for plan in plans for choice in plan.done]
        corrected = [choice for choice in done if choice.verdict == ACCEPT and choice.lemma]
        comments.follow_corrections(
            self.editor, {one.candidate.lemma: one.lemma for one in corrected}
        )
        self.editor.words |= _words_in(done) | {choice.candidate.key for choice in done}
        self.outcome.done += done
        self.outcome.repeated += [choice for plan in plans for choice in plan.repeated]
        if done:
            self.outcome.change = self.outcome.change or self.editor.change

    def _describe(self, plan: Plan, lookup: Lookup) -> None:
        told = plan.accepted or plan.done[-1:]
        names = [lookup.name(choice.target) for choice in told if choice.target]
        kind = kind_of(plan.record.candidate)
        if plan.accepted:
            summary = kind.summary(lookup, plan.accepted, plan.edit)
        elif plan.record.amended:
            summary = "; ".join(plan.edit.sentences)
        elif told[0].verdict == REJECT and not told[0].relation:
            summary = str(kind.dismissed) % {"word": told[0].word}
        else:
            summary = summaries.sentence(told[0], "".join(names))
        self.editor.describe(summary, *names)
        self.editor.change.evidence |= summaries.evidence_for(told[0])


def _words_in(choices: Sequence[Choice]) -> set[str]:
    new = [choice.aim.name for choice in choices if choice.aim.is_new]
    return set(map(search_key, [*new, *(choice.word for choice in choices)]))


def _looks_plain(group: Group) -> bool:
    """Spares planning twice what is sure to need more than an addition."""
    accepted = [choice for choice in group if choice.verdict == ACCEPT]
    if not accepted:
        return True
    only = accepted[0]
    is_plain = only.aim.is_own and not only.candidate.synset_id and only.relation != "hyponym"
    annotates = only.example or (only.gloss and only.relation == "synonym")
    return is_plain and not annotates and len(accepted) == 1
