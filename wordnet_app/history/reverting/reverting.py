from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor, changing, fields_of
from wordnet_app.history.reverting.conflicts import check_later_work, later_than, rows_in
from wordnet_app.history.reverting.effects import Effect, Effects, effects_of, typed
from wordnet_app.history.reverting.soundness import check_nothing_dangles, check_sound
from wordnet_app.models import Candidate, Change, Lexicon, Proposal
from wordnet_app.models.lexicon import NUMBER_BITS, Row


def revert(change: Change, user: User | None) -> Change:
    """An act of many parts is undone from its end, and others get their turn between parts."""
    if not Change.objects.standing().filter(pk=change.pk).exists():
        raise InputError(_("That has been undone already."))
    parts = list(change.parts.filter(reverted_by=None).defer("steps", "words").order_by("-pk"))
    if not parts:
        return _revert_one(change, user, _("Undid: %s") % change.summary)
    _check_whole_act([*parts, change])
    # Until the last is undone, the first revert stands for them all.
    first = None
    for part in parts:
        undoing = _revert_one(part, user, _("Undid a part of: %s") % change.summary, first)
        first = first or undoing
    with transaction.atomic():
        undoing = _revert_one(change, user, _("Undid: %s") % change.summary)
        Change.objects.filter(reverts__part_of=change).update(part_of=undoing)
    return undoing


def _check_whole_act(parts: list[Change]) -> None:
    """Before any part is undone. The parts come last first."""
    for part in parts:
        effects = effects_of(Change.objects.get(pk=part.pk))
        check_later_work(effects, later_than(part, leaving=parts))


def _revert_one(
    change: Change, user: User | None, summary: str, part_of: Change | None = None
) -> Change:
    with changing(change.project, user, "change:revert") as editor:
        if Change.objects.filter(reverts=change).exists():
            raise InputError(_("That has been undone already."))
        if change.parts.filter(reverted_by=None).exists():
            raise InputError(_("That is still being applied. Undo it when it has finished."))
        editor.change.reverts = change
        editor.change.part_of = part_of
        editor.describe(summary)
        take_back(editor, [change])
    return editor.change


def take_back(editor: Editor, changes: Sequence[Change]) -> None:
    """Reverse these, which come newest first, as a part of the editor's change."""
    for change in changes:
        logged = Change.objects.get(pk=change.pk)
        effects = effects_of(logged)
        _check_same_wordnet(editor, effects)
        writers, emptiers = check_later_work(effects, later_than(change, leaving=changes))
        editor.words.update(logged.words.strip().splitlines())
        restored = _reverse(editor, effects)
        check_nothing_dangles(effects, emptiers)
        check_sound(restored, writers)


def _check_same_wordnet(editor: Editor, effects: Effects) -> None:
    lexicons = {key for model, key in effects if model is Lexicon}
    gone = lexicons and not editor.wordnet.lexicons.filter(pk__in=lexicons).exists()
    if gone or any(key >> NUMBER_BITS != editor.wordnet.pk for key in rows_in(effects)):
        raise InputError(_("This was a change to a wordnet that an import has since replaced."))


def _reverse(editor: Editor, effects: Effects) -> dict[Any, list[Any]]:
    """Gives the rows of the wordnet that came back or were altered."""
    by_model: dict[Any, list[Effect]] = defaultdict(list)
    for effect in effects.values():
        by_model[effect.model].append(effect)
    restored: dict[Any, list[Any]] = defaultdict(list)
    # Deleting a candidate would take its decisions along, unlogged. A proposal needs its candidate.
    for model in sorted(by_model, key=lambda model: (model is Proposal, model is Candidate)):
        rows = _reverse_model(editor, model, by_model[model])
        restored[model] = rows if issubclass(model, Row) else []
    return restored


def _reverse_model(editor: Editor, model: Any, effects: list[Effect]) -> list[Any]:
    present: dict[int, Any] = {}
    for keys in pieces(effect.key for effect in effects):
        present |= model.objects.in_bulk(keys)
    doomed = [
        present[effect.key] for effect in effects if effect.before is None and effect.key in present
    ]
    if model is Candidate:
        for keys in pieces(row.pk for row in doomed):
            editor.delete_all(Proposal.objects.filter(candidate__in=keys))
    editor.delete_all(doomed)
    rows, updates = [], []
    for effect in effects:
        if effect.before is None:
            continue
        before, row = typed(model, effect.before), present.get(effect.key)
        if effect.after is None and row is None:
            rows.append(model(pk=effect.key, **before))
        elif effect.after and row:
            updates.append((row, _unless_overwritten(row, before, typed(model, effect.after))))
            rows.append(row)
    editor.update_each(updates)
    editor.create_all(_still_wanted(model, [row for row in rows if row.pk not in present]))
    return rows


def _unless_overwritten(row: Any, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """A run rewrites a candidate's place in the queue outside the log, and what it wrote stands."""
    if not isinstance(row, Candidate):
        return before
    now = fields_of(row)
    return {
        name: value
        for name, value in before.items()
        if name not in ("run_id", "position") or now[name] == after[name]
    }


def _still_wanted(model: Any, rows: list[Any]) -> list[Any]:
    """A later run may have replaced a proposal."""
    if model is not Proposal:
        return rows
    current: set[tuple[int, int]] = set()
    for keys in pieces({row.candidate_id for row in rows}):
        current.update(Candidate.objects.filter(pk__in=keys).values_list("pk", "run"))
    return [row for row in rows if (row.candidate_id, row.run_id) in current]
