"""Carrying out a clean-up step, as one change that can be undone."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.progress import Progress, silent
from pipeline.wordnet.cleanup import STEPS, Plan
from pipeline.wordnet.index import Link
from pipeline.wordnet.relations import DOWNWARD, UPWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.db.reading import snapshot
from wordnet_app.history.changes import Step, fields_of, step_of
from wordnet_app.history.drafts import Meanwhile, until_undisturbed
from wordnet_app.models import Change, Entry, Project, Relation, Sense, SenseRelation, Synset
from wordnet_app.models.lexicon import Row
from wordnet_app.wordnet.health import examined

TITLES = {
    "structure": gettext_lazy("Repair the structure"),
    "inverses": gettext_lazy("Add missing inverses"),
    "implied": gettext_lazy("Remove implied hypernyms"),
    "names": gettext_lazy("Remove names"),
    "multiwords": gettext_lazy("Remove multiword expressions"),
}


def clean_up(
    project: Project, user: User | None, step: str, previewed: str, progress: Progress = silent
) -> Change:
    """`previewed` is the digest of the plan that the user saw. Nothing else is ever done."""

    def attempt() -> Change:
        progress(_("Reading the wordnet"))
        with snapshot():
            meanwhile = Meanwhile(project)
            plan = STEPS[step](examined(project)[0])
            if not plan or plan.digest() != previewed:
                raise InputError(
                    _(
                        "The wordnet has changed since the preview, so nothing was done. "
                        "Preview it again."
                    )
                )
            cleaner = _Cleaner(project.wordnet_id, plan)
            cleaner.work_out()
        progress(_("Cleaning up"))
        with meanwhile.changing(user, "wordnet:clean") as editor:
            new = [step_of(row, None, fields_of(row)) for row in map(editor.number, cleaner.new)]
            meanwhile.write(editor, cleaner.steps + new)
            editor.change.evidence["changes"] = plan.report.lines()
            editor.describe(str(TITLES[step]))
        return editor.change

    with bulk_allocation():
        return until_undisturbed(project, attempt)


class _Cleaner:
    """A plan as steps, and as new rows that have no numbers yet."""

    def __init__(self, wordnet_id: int, plan: Plan) -> None:
        self.plan, self.wordnet = plan, wordnet_id
        self.steps: list[Step] = []
        self.new: list[Row] = []
        self.synsets, self.senses = (
            Synset.objects.of(self.wordnet).keys_by_id(),
            Sense.objects.of(self.wordnet).keys_by_id(),
        )
        self.gone = plan.synsets | plan.senses

    def work_out(self) -> None:
        self._relate_synsets()
        self._relate_senses()
        entries = Entry.objects.of(self.wordnet).keys_by_id()
        synsets = [self.synsets[id] for id in self.plan.synsets]
        self._delete(Sense, [self.senses[id] for id in self.plan.senses])
        self._delete(Entry, [entries[id] for id in self.plan.entries])
        self._delete(Synset, synsets)

    def _delete(self, model: Any, keys: Collection[int]) -> None:
        self.steps += [step_of(row, fields_of(row), None) for row in _rows(model, keys)]

    def _relate_synsets(self) -> None:
        ids = {key: id for id, key in self.synsets.items()}
        rows = Relation.objects.of(self.wordnet).order_by("pk")
        implied, stated, borrowers = {}, [], set()
        for key, source, kind, target, outside, origin, type in rows.values_list(
            "pk", "source", "kind", "target", "outside", "origin", "extra__dc:type"
        ):
            link = ids[source], kind, outside or ids[target]
            stated.append((key, link, type))
            if origin == Relation.Origin.IMPLIED:
                implied[link] = key
            elif origin == Relation.Origin.BORROWED and link[2] in self.gone:
                borrowers.add(link[0])
        doomed = self._doomed(stated)
        self._delete(Relation, doomed)
        links = [link for link in self.plan.link if link[0] in self.synsets]
        now_stated = {implied[link] for link in links if link in implied} - set(doomed)
        for row in _rows(Relation, now_stated):
            stating = {"origin": Relation.Origin.STATED}
            self.steps.append(step_of(row, {"origin": row.origin}, stating))
        new = []
        for source, kind, target in links:
            # A link that takes the place of a borrowed one is borrowed too, and has no inverse.
            if (source, kind, target) in implied or (kind in DOWNWARD and target in borrowers):
                continue
            row = Relation(
                source_id=self.synsets[source], kind=kind, target_id=self.synsets[target]
            )
            if source in borrowers and kind in UPWARD:
                row.origin = Relation.Origin.BORROWED
            new.append(row)
        self.new.extend(new)

    def _relate_senses(self) -> None:
        ids = {key: id for id, key in self.senses.items()}
        rows = SenseRelation.objects.of(self.wordnet).order_by("pk")
        columns = rows.values_list("pk", "source", "kind", "target", "extra__dc:type")
        stated = [
            (key, (ids[source], kind, target), type) for key, source, kind, target, type in columns
        ]
        self._delete(SenseRelation, self._doomed(stated))
        links = [link for link in self.plan.link if link[0] in self.senses]
        self.new.extend(
            [SenseRelation(source_id=self.senses[a], kind=kind, target=b) for a, kind, b in links]
        )

    def _doomed(self, stated: Iterable[tuple[int, Link, Any]]) -> list[int]:
        keys, seen = [], set()
        for key, link, type in stated:
            if (
                link in self.plan.unlink
                or link[0] in self.gone
                or link[2] in self.gone
                or (link, type) in seen
            ):
                keys.append(key)
            elif link in self.plan.repeated:
                seen.add((link, type))
        return keys


def _rows(model: Any, keys: Collection[int]) -> list[Any]:
    return [
        row
        for piece in pieces(sorted(keys))
        for row in model.objects.filter(pk__in=piece).order_by("pk")
    ]
