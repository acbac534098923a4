"""Take a change back, unless later work stands on it."""

from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Model
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.models import Change, Proposal, Relation, Sense, Synset
from wordnet_app.models.lexicon import HYPERNYM_KINDS, Row
from wordnet_app.services.changes import Editor, changing, fields_of
from wordnet_app.services.hierarchy import ancestors

Fields = dict[str, Any] | None


def revert(change: Change, user: User | None) -> Change:
    with changing(change.project, user, "change:revert") as editor:
        if not Change.objects.standing().filter(pk=change.pk).exists():
            raise InputError(_("That has been undone already."))
        change.refresh_from_db()
        editor.change.reverts = change
        editor.describe(_("Undid: %s") % change.summary, *change.words.strip().splitlines())
        touched = [
            _reverse(editor, apps.get_model("wordnet_app", model), key, before, after)
            for model, key, before, after in reversed(change.steps)
        ]
        for model, key in {(type(row), row.pk) for row in touched if isinstance(row, Row)}:
            _check(model, key)
    return editor.change


def _reverse(editor: Editor, model: type[Model], key: int, before: Fields, after: Fields) -> Model | None:
    if after is None:
        return None if model is Proposal else editor.restore(model(pk=key, **_typed(model, before)))
    row = model._default_manager.filter(pk=key).first()
    if row is None and model is Proposal:  # a later run has replaced it
        return None
    if row is None or (isinstance(row, Row) and not _typed(model, after).items() <= fields_of(row).items()):
        raise _later_work()
    if before is None:
        editor.delete(row)
    else:
        editor.update(row, **_typed(model, before))
    return row


def _typed(model: type[Model], fields: Fields) -> dict[str, Any]:
    known = {field.attname: field for field in model._meta.concrete_fields}
    return {name: known[name].to_python(value) for name, value in (fields or {}).items()}


def _check(model: type[Row], key: int) -> None:
    """Nothing may point to a row that is gone, and a link that has come back must not close a cycle."""
    row = model._default_manager.filter(pk=key).first()
    if row is None:
        for pointer in model._meta.related_objects:
            other: Any = pointer.related_model
            if issubclass(other, Row) and other._default_manager.filter(**{pointer.field.name: key}).exists():
                raise _later_work()
    elif isinstance(row, Relation):
        ends = {row.source_id, row.target_id} - {None}
        if Synset.objects.filter(pk__in=ends).count() < len(ends):
            raise _later_work()
        if row.kind in HYPERNYM_KINDS and row.target_id and row.source_id in ancestors(row.target_id):
            raise _later_work()
    elif isinstance(row, Sense) and not Synset.objects.filter(pk=row.synset_id).exists():
        raise _later_work()


def _later_work() -> InputError:
    return InputError(_("Later work depends on this change. Undo that first."))
