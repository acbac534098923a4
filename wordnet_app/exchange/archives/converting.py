"""An archive's values, checked against the models and renumbered."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from django.db import connection, models

from wordnet_app.exchange.archives.keys import Keys
from wordnet_app.exchange.archives.reading import Archive
from wordnet_app.exchange.archives.tables import Table, columns_of, name_of, parent_link, tables
from wordnet_app.models import Change, Project, Wordnet
from wordnet_app.models.lexicon import NUMBER_BITS

Convert = Callable[[Any], Any]
Fields = dict[str, Any] | None

encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError(f"{kind.__name__} expected, not {type(value).__name__}")
    return value


class Converter:
    def __init__(self, archive: Archive, keys: Keys) -> None:
        self.archive, self.keys = archive, keys
        self.renumber = cache(keys.of)
        self.logged = {
            name_of(table): table for table in tables() if table not in (Wordnet, Change)
        }
        self.logged[name_of(Project)] = Project

    def settings(self) -> dict[str, Any]:
        """The project's own columns."""
        fields = columns_of(Project)
        return {
            name: None if value is None else self._checker(fields[name], held=True)(value)
            for name, value in self.archive.manifest["project"].items()
        }

    def rows(self, table: Table) -> Iterator[list[Any]]:
        """Database values: the key, then each column."""
        own_key, parent = self.keys.of(table, held=True), parent_link(table)
        columns = [
            (name, field, self._converter(field, field is parent))
            for name, field in columns_of(table).items()
        ]
        for key, values in self.archive.rows(name_of(table)):
            if table is Wordnet and not 0 < values["next_number"] < 1 << NUMBER_BITS - 1:
                raise ValueError("a wordnet's keys would run into the next one's")
            if table is Change:
                values["steps"] = [self._step(*step) for step in values["steps"]]
            if (new_key := own_key(_exactly(int, key))) is None:
                raise ValueError("a row belongs to no wordnet")
            row: list[Any] = [new_key]
            for name, field, convert in columns:
                value = values[name] if name in values else field.get_default()
                row.append(None if value is None else convert(value))
            yield row

    def _converter(self, field: models.Field, held: bool) -> Convert:
        check = self._checker(field, held)
        if isinstance(field, models.JSONField):
            return lambda value: repr(value) if check(value) in ([], {}) else encode(value)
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
            raise ValueError("a step creates or deletes a project")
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
