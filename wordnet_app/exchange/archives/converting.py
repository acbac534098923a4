"""An archive's values, checked against the models and renumbered."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import orjson
from django.db import connection, models
from django.utils.translation import gettext as _

from wordnet_app.exchange.archives.keys import Keys
from wordnet_app.exchange.archives.reading import Archive, Columns
from wordnet_app.exchange.archives.tables import Table, columns_of, name_of, parent_link, tables
from wordnet_app.models import Change, Project, Wordnet
from wordnet_app.models.lexicon import NUMBER_BITS

Convert = Callable[[Any], Any]
Fields = dict[str, Any] | None

LAST_NUMBER = 1 << NUMBER_BITS - 1
# Values of these types are stored as they come.
PLAIN: dict[type, type] = {
    models.TextField: str,
    models.CharField: str,
    models.BooleanField: bool,
    models.FloatField: float,
}


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError(
            _("%(kind)s expected, not %(found)s")
            % {"kind": kind.__name__, "found": type(value).__name__}
        )
    return value


class Converter:
    def __init__(self, archive: Archive, keys: Keys) -> None:
        self.archive, self.keys = archive, keys
        self.renumber = cache(keys.of)
        self.logged = {
            name_of(table): table for table in tables() if table not in (Wordnet, Change)
        }
        self.logged[name_of(Project)] = Project
        # Parts that come before the change that stands for them, which they can name only later.
        self.early_parts: dict[int, list[int]] = defaultdict(list)

    def settings(self) -> dict[str, Any]:
        """The project's own columns."""
        fields = columns_of(Project)
        return {
            name: None if value is None else self._checker(fields[name], held=True)(value)
            for name, value in self.archive.manifest["project"].items()
        }

    def batches(self, table: Table) -> Iterator[list[Sequence[Any]]]:
        """Rows of database values: the key, then each column."""
        own_key, parent = self.keys.of(table, held=True), parent_link(table)
        for given in self.archive.columns(name_of(table)):
            if table is Wordnet and not all(0 < n < LAST_NUMBER for n in given["next_number"]):
                raise ValueError(_("a wordnet's keys would run into the next one's"))
            if table is Change:
                given["steps"] = [[self._step(*one) for one in steps] for steps in given["steps"]]
            columns: Columns = {"id": [own_key(_exactly(int, key)) for key in given["id"]]}
            if None in columns["id"]:
                raise ValueError(_("a row belongs to no wordnet"))
            for name, field in columns_of(table).items():
                values = given.get(name) or [field.get_default() for _key in given["id"]]
                columns[name] = self._converted(field, field is parent, values)
            if table is Change:
                columns["part_of_id"] = list(self._earlier_acts(columns))
            yield list(zip(*columns.values(), strict=True))

    def _converted(self, field: models.Field, held: bool, values: Sequence[Any]) -> Sequence[Any]:
        kinds = set(map(type, values)) - {type(None)}
        if kinds <= {PLAIN.get(type(field))} and not field.choices:
            return values
        convert = self._converter(field, held)
        if kinds == {int}:  # most keys come many times
            found = {value: convert(value) for value in set(values) - {None}}
            return list(map(found.get, values))
        return [None if value is None else convert(value) for value in values]

    def _earlier_acts(self, changes: Columns) -> Iterator[int | None]:
        for key, act in zip(changes["id"], changes["part_of_id"], strict=True):
            if act and act > key:
                self.early_parts[act].append(key)
                act = None
            yield act

    def _converter(self, field: models.Field, held: bool) -> Convert:
        check = self._checker(field, held)
        if isinstance(field, models.JSONField):
            return lambda value: orjson.dumps(check(value)).decode()
        if isinstance(field, models.DateField | models.UUIDField):
            return lambda value: field.get_db_prep_save(check(value), connection)
        return check

    def _checker(self, field: models.Field, held: bool) -> Convert:
        """SQLite would store anything in any column."""
        if field.is_relation:
            renumber = self.keys.of(field.related_model, held)
            return lambda key: renumber(_exactly(int, key))
        if field.choices:
            return {value: value for value in ["", *dict(field.flatchoices)]}.__getitem__
        if isinstance(field, models.JSONField | models.TextField):
            default = field.get_default()
            kind = str if isinstance(field, models.TextField) else type(default)
            return (
                (lambda value: value) if kind is type(None) else lambda value: _exactly(kind, value)
            )
        return field.to_python

    def _step(self, name: str, key: int, before: Fields, after: Fields) -> list[Any]:
        """Reverting carries a step out, so it is held to the same rules as a row."""
        table = self.logged[name]
        if table is Project and None in (before, after):
            raise ValueError(_("a step creates or deletes a project"))
        return [
            name,
            self.renumber(table)(_exactly(int, key)),
            self._fields(table, before),
            self._fields(table, after),
        ]

    def _fields(self, table: Table, values: Fields) -> Fields:
        if values is None:
            return None
        targets = {name: columns_of(table)[name].related_model for name in values}
        return {
            name: self.renumber(targets[name])(_exactly(int, value))
            if targets[name] and value is not None
            else value
            for name, value in values.items()
        }
