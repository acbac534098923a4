"""Taking their side of a conflict, against the wordnet as it is now."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from orjson import loads

from pipeline.errors import InputError
from pipeline.text.normalise import search_key
from wordnet_app.history.changes import Editor
from wordnet_app.models import Entry, Relation, Sense, Synset
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.editing import links, senses
from wordnet_app.wordnet.editing.mentions import retire_sense

Fields = dict[str, Any]
MODELS: dict[str, Any] = {"synset": Synset, "entry": Entry, "sense": Sense}


def take_theirs(editor: Editor, detail: Fields) -> None:
    """`detail` is a conflict card's."""
    settler = _Settler(editor)
    things = sorted(detail["things"], key=lambda thing: list(MODELS).index(thing[0]))
    for table, number, fields in things:
        if fields is not None:
            settler.put(table, number, fields, is_subject=number == detail["subject"])
    for table, number, fields in things:
        if fields and fields.get("order"):
            settler.order(table, number, fields["order"])
    for source, kind, target, is_stated in sorted(detail["links"], key=lambda link: link[3]):
        settler.link(source, kind, target, is_stated)
    for table, number, fields in things:
        if fields is None:
            settler.remove(table, number)


def merge_twins(editor: Editor, detail: Fields) -> None:
    """Theirs takes the place of ours, and gains what only ours had."""
    settler = _Settler(editor)
    if ours := settler.row("synset", detail["twin"]):
        editing.merge(editor, ours, settler.row("synset", detail["subject"]))


class _Settler:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor

    def row(self, table: str, number: int | str) -> Any:
        if isinstance(number, str):
            return None
        return MODELS[table].objects.filter(pk=self.editor.wordnet.key_of(number)).first()

    def put(self, table: str, number: int, fields: Fields, is_subject: bool) -> None:
        values = self._values_of(fields)
        if row := self.row(table, number):
            if is_subject or table == "sense":
                self.editor.update(row, **values)
        elif "id" in fields:
            self._create(table, number, fields["id"], values)
        else:
            raise _outdated()

    def _values_of(self, fields: Fields) -> Fields:
        values = {}
        for name, value in fields.items():
            if name in ("definitions", "examples", "extra"):
                values[name] = loads(value)
            elif name in MODELS:
                values[name] = self.row(name, value)
                if values[name] is None:
                    raise _outdated()
            elif name not in ("id", "order"):
                values[name] = value
        return values

    def _create(self, table: str, number: int, id: str, values: Fields) -> None:
        editor, model = self.editor, MODELS[table]
        if model.objects.of(editor.wordnet.pk).filter(uid=id).exists():
            id = f"{id}-{number}"
        row = model(pk=editor.wordnet.key_of(number), uid=id, **values)
        row.wordnet, row.lexicon = editor.wordnet, editor.lexicon
        if isinstance(row, Entry):
            row.key = search_key(row.lemma)
        elif isinstance(row, Sense):
            row.position = max(row.entry.senses.values_list("position", flat=True), default=-1) + 1
        else:
            row.position = number
        editor.create(row)

    def order(self, table: str, number: int, numbers: list[int]) -> None:
        members = [self.row("sense", one) or self.row("entry", one) for one in numbers]
        members = [member for member in members if member]
        row = self.row(table, number)
        if table == "synset":
            self.editor.update(row, members=[member.uid for member in members])
        else:
            others = row.senses.exclude(pk__in=[member.pk for member in members])
            senses.order_senses(self.editor, [*members, *others.order_by("position", "pk")])

    def link(self, source: int, kind: str, target: int | str, is_stated: bool) -> None:
        """One whose other end has gone meanwhile is left out."""
        kind = kind.partition(":")[0]
        one, other = self.row("synset", source), self.row("synset", target)
        with suppress(editing.AlreadyThere):
            if one and other and is_stated:
                editing.link(self.editor, one, kind, other)
            elif one and other and one.relations.filter(kind=kind, target=other).exists():
                editing.unlink(self.editor, one, kind, other)
            elif one and isinstance(target, str):
                self._link_outside(one, kind, target, is_stated)
            elif (sense := self.row("sense", source)) and (to := self.row("sense", target)):
                links.link_senses(self.editor, sense, kind, to)

    def _link_outside(self, synset: Synset, kind: str, id: str, is_stated: bool) -> None:
        present = synset.relations.filter(kind=kind, outside=id)
        if not is_stated:
            self.editor.delete_all(present)
        elif not present:
            self.editor.create(Relation(source=synset, kind=kind, outside=id))

    def remove(self, table: str, number: int) -> None:
        """An entry goes with its last sense."""
        row = self.row(table, number)
        if isinstance(row, Synset):
            editing.delete_synset(self.editor, row)
        elif isinstance(row, Sense):
            retire_sense(self.editor, row)


def _outdated() -> InputError:
    return InputError(_("What this conflict is about has since been deleted. Keep ours."))
