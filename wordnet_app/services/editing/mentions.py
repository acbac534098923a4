"""What names a sense or a synset by its id, and so must follow it when it is merged or removed."""

from collections.abc import Sequence
from typing import Any

from wordnet_app.models import Entry, Lexicon, Sense, SenseRelation, Synset
from wordnet_app.services.changes import Editor

FRAMES = "SyntacticBehaviour"


def retire_sense(editor: Editor, sense: Sense, heir: Sense | None = None) -> None:
    """Delete a sense, and its entry if it was the last. What was said of it passes to its heir, or goes."""
    redirect_sense_relations(editor, sense.uid, heir.uid if heir else "")
    relations = list(sense.relations.all())
    if heir:
        stated = set(heir.relations.values_list("kind", "target"))
        kept = [row for row in relations if (row.kind, row.target) not in stated and row.target != heir.uid]
        editor.update_all(kept, source=heir)
        editor.update(heir, examples=joined(heir.examples, sense.examples), extra=sense.extra | heir.extra)
    editor.delete_all(row for row in relations if row.source_id == sense.pk)
    entry = Entry.objects.get(pk=sense.entry_id)
    _follow_in_synset(editor, sense, entry, heir)
    editor.delete(sense)
    for lexicon in editor.wordnet.lexicons.all():
        _follow_in_frames(editor, lexicon, sense.uid, heir.uid if heir else "")
    if entry.senses.exists():
        _follow_in_frames(editor, entry, sense.uid, heir.uid if heir and heir.entry_id == entry.pk else "")
    else:
        editor.delete(entry)
    editor.words.add(entry.key)


def redirect_sense_relations(editor: Editor, old: str, new: str) -> None:
    """Point those that lead to one id to another; without another, remove them."""
    relations = SenseRelation.objects.filter(wordnet=editor.wordnet).select_related("source")
    rows, kept = list(relations.filter(target=old)), []
    if new and rows:
        stated = set(relations.filter(target=new).values_list("source", "kind"))
        kept = [row for row in rows if (row.source_id, row.kind) not in stated and row.source.uid != new]
    editor.update_all(kept, target=new)
    editor.delete_all(row for row in rows if row.target == old)


def joined(passages: Sequence[dict[str, str]], more: Sequence[dict[str, str]]) -> list[dict[str, str]]:
    texts = {passage["text"] for passage in passages}
    return [*passages, *(passage for passage in more if passage["text"] not in texts)]


def _follow_in_synset(editor: Editor, sense: Sense, entry: Entry, heir: Sense | None) -> None:
    synset = Synset.objects.get(pk=sense.synset_id)
    editor.update(synset, members=[uid for uid in synset.members if uid not in (sense.uid, entry.uid)])
    definitions = [dict(definition) for definition in synset.definitions]
    for definition in definitions:
        if definition.get("sourceSense") == sense.uid:
            del definition["sourceSense"]
            definition.update({"sourceSense": heir.uid} if heir else {})
    editor.update(synset, definitions=definitions)


def _follow_in_frames(editor: Editor, owner: Entry | Lexicon, old: str, new: str) -> None:
    frames: list[dict[str, Any]] = []
    for frame in owner.extra.get(FRAMES, ()):
        if old not in (senses := frame.get("senses", "").split()):
            frames.append(frame)
        elif left := " ".join(dict.fromkeys(new if uid == old else uid for uid in senses)).strip():
            frames.append(frame | {"senses": " ".join(left.split())})
        elif isinstance(owner, Lexicon):  # a subcat may name it; in an entry it would now apply to every sense
            frames.append({name: value for name, value in frame.items() if name != "senses"})
    if frames != owner.extra.get(FRAMES, []):
        editor.update(owner, extra=owner.extra | {FRAMES: frames})
