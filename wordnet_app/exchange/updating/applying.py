"""Carrying out a planned update, while others go on deciding.

The wordnet changes its shape in one transaction, which ends the update. If there are many new ids,
glosses and attributes, those go ahead of it in parts, as a long sheet's verdicts do.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress
from pipeline.updating.describing import report_changes
from pipeline.updating.version import Version
from pipeline.wordnet.report import Report
from wordnet_app.db.pieces import pieces
from wordnet_app.exchange.updating.conflicts import cards_of, raise_conflicts
from wordnet_app.exchange.updating.planning import Plan
from wordnet_app.exchange.updating.renewing import Renewal
from wordnet_app.exchange.updating.rows import Rows
from wordnet_app.history.changes import Editor, Step, next_revision
from wordnet_app.history.drafts import Overtaken
from wordnet_app.models import Change, Lexicon, Project, Relation
from wordnet_app.models.change import UPDATING, Update
from wordnet_app.wordnet.relinking import Pivot, Relinking

THINGS_A_PART = 2500


class Updater:
    """One entry of the history, however often the update has to be planned."""

    def __init__(self, project: Project, user: User | None, names: str, digest: str) -> None:
        self.project, self.user, self.names, self.digest = project, user, names, digest
        self.first: Change | None = None  # the part that stands for all
        self.notes: list[str] = []
        self.conflicts = 0

    def apply(self, plan: Plan, report: Report, progress: Progress) -> None:
        """Raises Overtaken if the rest must be planned again."""
        if not self.first:
            report_changes(plan.ours.version, plan.result, report)
            self.notes = report.lines()
        rows, present = Rows(plan.wordnet, plan.ours), plan.ours.version
        renewal = Renewal(rows, plan.result)
        if len(renewal.things) > THINGS_A_PART:
            self._renew(plan, renewal, progress)
            present = renewal.present
        progress(_("Saving the update"))
        self._finish(plan, rows, present)

    def _renew(self, plan: Plan, renewal: Renewal, progress: Progress) -> None:
        done = left_out = 0
        for keys in renewal.parts(THINGS_A_PART):
            progress(_("Taking their ids and wording"), done, len(renewal.things))
            with plan.meanwhile.changing(self.user, UPDATING) as editor:
                self._join(editor)
                free = renewal.untouched(
                    keys, (effects for _one, effects in plan.meanwhile.changes)
                )
                editor.carry_out(renewal.steps_for(free))
                editor.describe(_("Began to update the wordnet from %s") % self.names)
            done += len(keys)
            left_out += len(keys) - len(free)
            self._note_part(editor.change)
        if left_out:
            raise Overtaken

    def _finish(self, plan: Plan, rows: Rows, present: Version) -> None:
        steps = [*rows.between(present, plan.result), *rows.implied(plan.result)]
        _complete_new_rows(steps, plan)
        baseline = _way_back(plan, rows) if plan.release else None
        cards, meanwhile = cards_of(plan), plan.meanwhile
        pivot = Pivot(self.project.pivot) if self.project.pivot else None
        with meanwhile.changing(self.user, UPDATING) as editor:
            self._join(editor)
            _take_numbers(editor, plan)
            meanwhile.write(editor, steps)
            _drop_borrowed_links(editor, steps)
            editor.update(editor.lexicon, **plan.heading)
            _follow_with_extensions(editor, present, plan.result)
            if pivot and (editor.change.steps or self.first):
                Relinking(editor.wordnet, pivot).apply()
                next_revision(self.project)
            self.conflicts = raise_conflicts(editor, cards)
            if editor.change.steps or self.first:
                self._record(editor, baseline, [change for change, _effects in meanwhile.changes])
        self._note_part(editor.change)

    def _join(self, editor: Editor) -> None:
        if self.first:
            if Change.objects.filter(Q(reverts=self.first) | Q(reverts__part_of=self.first)):
                raise InputError(_("Somebody has undone the update while it was being saved."))
            editor.change.part_of = self.first

    def _note_part(self, change: Change) -> None:
        if change.pk and not self.first:
            self.first = change

    def _record(
        self, editor: Editor, baseline: dict[str, Any] | None, others: list[Change]
    ) -> None:
        summary = _("Updated the wordnet from %s") % self.names
        editor.describe(summary)
        editor.change.evidence["changes"] = self.notes
        editor.wordnet.save(update_fields=["next_number"])
        if self.first:
            told = {"summary": editor.change.summary, "evidence": editor.change.evidence}
            Change.objects.filter(pk=self.first.pk).update(**told)
            self.first.parts.update(summary=editor.change.summary)
        if baseline:
            baseline["meanwhile"] = sum(change.edits_wordnet for change in others)
        if editor.change.steps:
            Update.objects.create(change=editor.change, digest=self.digest, baseline=baseline)
        elif self.first:
            Update.objects.create(change=self.first, digest=self.digest)


def unfinished(project: Project) -> QuerySet[Change]:
    """The updates that were cut off between their parts."""
    begun = project.changes.standing().filter(action=UPDATING).defer("steps", "words")
    return begun.exclude(pk__in=Update.objects.filter(change__project=project).acts())


def _complete_new_rows(steps: list[Step], plan: Plan) -> None:
    owners = {"wordnet_id": plan.wordnet.pk, "lexicon_id": plan.wordnet.lexicon.pk}
    for name, _key, before, after in steps:
        if before is None:
            after |= owners
            if name == "synset":
                after |= {"concept": None, "counterpart_id": None}


def _take_numbers(editor: Editor, plan: Plan) -> None:
    """The plan's new rows have theirs, and its heading is of the lexicon as it was."""
    edited = {model for _change, effects in plan.meanwhile.changes for model, _key in effects}
    if editor.wordnet.next_number > plan.first_number or Lexicon in edited:
        raise Overtaken
    editor.wordnet.next_number = plan.wordnet.next_number


def _drop_borrowed_links(editor: Editor, steps: list[Step]) -> None:
    gone = [key for name, key, _before, after in steps if name == "synset" and after is None]
    for some in pieces(gone):
        touching = Q(source__in=some) | Q(target__in=some)
        editor.delete_all(Relation.objects.filter(touching, origin=Relation.Origin.BORROWED))


def _follow_with_extensions(editor: Editor, before: Version, after: Version) -> None:
    """An extension's layout names things of its base by their ids."""
    extensions = list(editor.wordnet.lexicons.exclude(extends=""))
    if not extensions:
        return
    ids = {before.things[k].id: after.things[k].id for k in before.things if k in after.things}
    for lexicon in extensions:
        layout = lexicon.extra["layout"]
        order = [ids[id] for id in layout["order"] if id in ids]
        external = {ids[id]: parts for id, parts in layout["external"].items() if id in ids}
        extra = lexicon.extra | {"layout": {"order": order, "external": external}}
        if lexicon.extends == before.prefix:
            extra["Extends"] = extra.get("Extends", {}) | {"version": editor.lexicon.version}
            editor.update(lexicon, extends=editor.lexicon.uid)
        editor.update(lexicon, extra=extra)


def _way_back(plan: Plan, rows: Rows) -> dict[str, Any]:
    """From the wordnet as it now is to the release as it came. It is as small as our own work."""
    first_key = rows.first_key
    way = []
    for model, key, _before, after in rows.between(plan.result, plan.theirs):
        if key - first_key in plan.ours.of_extensions:
            continue
        for name, value in list((after or {}).items()):
            if after and value and name.endswith("_id"):
                after[name] = value - first_key
        way.append([model, key - first_key, after])
    return {"lexicon": plan.release, "rows": way}
