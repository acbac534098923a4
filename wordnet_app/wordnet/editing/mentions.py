"""What names a sense or a synset by its id, and so must follow it when it is merged or removed.

The attributes that name senses (members, sourceSense and frames) are mended on export.
"""

from collections.abc import Sequence
from typing import Any

from wordnet_app.history.changes import Editor
from wordnet_app.models import Entry, Sense, SenseRelation
from wordnet_app.wordnet.editing.checks import check_not_carried


def retire_sense(editor: Editor, sense: Sense, heir: Sense | None = None) -> None:
    """Delete a sense, and its entry if it was the last.

    What was said of it passes to its heir, or goes.
    """
    check_not_carried(editor, sense)
    redirect_sense_relations(editor, sense.uid, heir.uid if heir else "")
    relations = list(sense.relations.all())
    if heir:
        stated = set(heir.relations.values_list("kind", "target"))
        kept = [
            row
            for row in relations
            if (row.kind, row.target) not in stated and row.target != heir.uid
        ]
        editor.update_all(kept, source=heir)
        editor.update(
            heir, examples=joined(heir.examples, sense.examples), extra=_carried(sense) | heir.extra
        )
    editor.delete_all(row for row in relations if row.source_id == sense.pk)
    entry = Entry.objects.get(pk=sense.entry_id)
    editor.delete(sense)
    if not entry.senses.exists():
        editor.delete(entry)
    editor.words.add(entry.key)


def _carried(sense: Sense) -> dict[str, Any]:
    """Its number, and its key in another wordnet, are the old sense's own."""
    return {
        name: value for name, value in sense.extra.items() if name not in ("n", "dc:identifier")
    }


def redirect_sense_relations(editor: Editor, old: str, new: str) -> None:
    """Point those that lead to one id to another; without another, remove them."""
    relations = SenseRelation.objects.filter(wordnet=editor.wordnet).select_related("source")
    rows, kept = list(relations.filter(target=old)), []
    if new and rows:
        stated = set(relations.filter(target=new).values_list("source", "kind"))
        kept = [
            row for row in rows if (row.source_id, row.kind) not in stated and row.source.uid != new
        ]
    editor.update_all(kept, target=new)
    editor.delete_all(row for row in rows if row.target == old)


def joined(
    passages: Sequence[dict[str, str]], more: Sequence[dict[str, str]]
) -> list[dict[str, str]]:
    texts = {passage["text"] for passage in passages}
    return [*passages, *(passage for passage in more if passage["text"] not in texts)]
