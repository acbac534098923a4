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
from wordnet_app.history.changes import Editor, changing
from wordnet_app.models import Change, Entry, Project, Relation, Sense, SenseRelation, Synset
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
    with bulk_allocation():
        progress(_("Reading the wordnet"))
        wordnet, state = examined(project)
        plan = STEPS[step](wordnet)
        progress(_("Cleaning up"))
        with changing(project, user, "wordnet:clean", changes=plan.report.lines()) as editor:
            project.refresh_from_db(fields=["revision"])
            if project.revision != state:
                plan = STEPS[step](examined(project)[0])
            if not plan or plan.digest() != previewed:
                raise InputError(
                    _(
                        "The wordnet has changed since the preview, so nothing was done. "
                        "Preview it again."
                    )
                )
            _Cleaner(editor, plan).apply()
            editor.describe(str(TITLES[step]))
    return editor.change


class _Cleaner:
    def __init__(self, editor: Editor, plan: Plan) -> None:
        self.editor, self.plan, self.wordnet = editor, plan, editor.wordnet.pk
        self.synsets, self.senses = (
            Synset.objects.of(self.wordnet).keys_by_id(),
            Sense.objects.of(self.wordnet).keys_by_id(),
        )
        self.gone = plan.synsets | plan.senses

    def apply(self) -> None:
        self._relate_synsets()
        self._relate_senses()
        entries = Entry.objects.of(self.wordnet).keys_by_id()
        synsets = [self.synsets[id] for id in self.plan.synsets]
        self.editor.delete_all(_rows(Sense, [self.senses[id] for id in self.plan.senses]))
        self.editor.delete_all(_rows(Entry, [entries[id] for id in self.plan.entries]))
        self.editor.delete_all(_rows(Synset, synsets))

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
        self.editor.delete_all(_rows(Relation, self._doomed(stated)))
        links = [link for link in self.plan.link if link[0] in self.synsets]
        now_stated = [implied[link] for link in links if link in implied]
        self.editor.update_all(_rows(Relation, now_stated), origin=Relation.Origin.STATED)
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
        self.editor.create_all(new)

    def _relate_senses(self) -> None:
        ids = {key: id for id, key in self.senses.items()}
        rows = SenseRelation.objects.of(self.wordnet).order_by("pk")
        columns = rows.values_list("pk", "source", "kind", "target", "extra__dc:type")
        stated = [
            (key, (ids[source], kind, target), type) for key, source, kind, target, type in columns
        ]
        self.editor.delete_all(_rows(SenseRelation, self._doomed(stated)))
        links = [link for link in self.plan.link if link[0] in self.senses]
        self.editor.create_all(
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
