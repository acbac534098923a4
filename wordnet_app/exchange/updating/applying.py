"""Carrying out a planned update."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from pipeline.updating.version import Version
from pipeline.wordnet.report import Report
from wordnet_app.db.batches import batches
from wordnet_app.exchange.updating.conflicts import raise_conflicts
from wordnet_app.exchange.updating.planning import Plan
from wordnet_app.exchange.updating.rows import RowChange, Rows
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Synset
from wordnet_app.models.change import Update
from wordnet_app.wordnet.pivots import borrow


def apply_update(editor: Editor, plan: Plan, digest: str) -> int:
    """Gives the number of new conflicts."""
    editor.wordnet.next_number = plan.wordnet.next_number
    rows = Rows(editor.wordnet, plan.ours)
    ours = plan.ours.version
    _write(editor, rows.between(ours, plan.result))
    _write(editor, rows.implied(plan.result))
    editor.update(editor.lexicon, **plan.heading)
    _follow_with_extensions(editor, ours, plan.result)
    if editor.project.pivot and editor.change.steps:
        borrow(editor.wordnet, editor.project.pivot, Report())
    raised = raise_conflicts(editor, plan)
    if editor.change.steps:
        baseline = _way_back(editor, plan, rows) if plan.release else None
        Update.objects.create(change=editor.change, digest=digest, baseline=baseline)
    return raised


def _write(editor: Editor, changes: Iterable[RowChange]) -> None:
    owners = {"wordnet_id": editor.wordnet.pk, "lexicon_id": editor.lexicon.pk}
    new, altered = [], []
    gone: dict[Any, list[int]] = defaultdict(list)
    for model, key, before, after in changes:
        if after is None:
            gone[model].append(key)
        elif before is None:
            new.append(model(pk=key, **owners, **after))
        else:
            altered.append([model._meta.model_name, key, before, after])
    for model, keys in gone.items():
        for some in batches(keys):
            editor.delete_all(model.objects.filter(pk__in=some))
    for some in batches(gone[Synset]):
        touching = Q(source__in=some) | Q(target__in=some)
        editor.delete_all(Relation.objects.filter(touching, origin=Relation.Origin.BORROWED))
    editor.rewrite(altered)
    editor.create_all(new)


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


def _way_back(editor: Editor, plan: Plan, rows: Rows) -> dict[str, Any]:
    """From the wordnet as it now is to the release as it came. It is as small as our own work."""
    first_key = editor.wordnet.key_of(0)
    way = []
    for model, key, _before, after in rows.between(plan.result, plan.theirs):
        if key - first_key in plan.ours.of_extensions:
            continue
        for name, value in list((after or {}).items()):
            if after and value and name.endswith("_id"):
                after[name] = value - first_key
        way.append([model._meta.model_name, key - first_key, after])
    return {"lexicon": plan.release, "rows": way}
