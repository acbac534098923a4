"""Writes that wait for the next query, so that thousands in a row cost a few statements."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from django.db import connection, connections
from django.db.models import Model

Fields = dict[str, Any]
KEYS_A_QUERY = 5000


def batches(keys: Iterable[Any]) -> Iterator[list[Any]]:
    """A query can name only so many values."""
    keys = list(keys)
    return (keys[start : start + KEYS_A_QUERY] for start in range(0, len(keys), KEYS_A_QUERY))


class Pending:
    def __init__(self) -> None:
        self.inserts: dict[tuple[type[Model], int], Fields] = {}
        self.updates: dict[tuple[type[Model], int], Fields] = {}

    def insert(self, row: Model, fields: Fields) -> None:
        self.inserts[type(row), row.pk] = fields
        row._state.adding, row._state.db = False, connection.alias

    def update(self, row: Model, fields: Fields) -> None:
        self.updates.setdefault((type(row), row.pk), {}).update(fields)

    def __call__(self, execute: Callable[..., Any], *query: Any) -> Any:
        """As a wrapper of the connection's queries, this lets each see all that was written before it."""
        self.write()
        return execute(*query)

    def write(self) -> None:
        work = [(_insert, self.inserts), (_update, self.updates)]
        self.inserts, self.updates = {}, {}
        for statement, rows in work:
            alike = defaultdict(list)
            for (model, key), fields in rows.items():
                alike[model, tuple(fields)].append((key, fields))
            for (model, names), group in alike.items():
                with connection.cursor() as cursor:
                    cursor.executemany(statement(model, names), _prepared(model, names, group))


def _prepared(
    model: type[Model], names: Iterable[str], rows: list[tuple[int, Fields]]
) -> list[list[Any]]:
    database, fields = connections[connection.alias], [_field(model, name) for name in names]
    return [
        [
            *(
                field.get_db_prep_save(value, database)
                for field, value in zip(fields, row.values(), strict=True)
            ),
            key,
        ]
        for key, row in rows
    ]


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _columns(model: type[Model], names: Iterable[str]) -> list[str]:
    return [connection.ops.quote_name(_field(model, name).column) for name in names]


@cache
def _insert(model: type[Model], names: tuple[str, ...]) -> str:
    columns = ", ".join(_columns(model, names))
    return f"INSERT INTO {model._meta.db_table} ({columns}, id) VALUES ({'%s, ' * len(names)}%s)"


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> str:
    return f"UPDATE {model._meta.db_table} SET {' = %s, '.join(_columns(model, names))} = %s WHERE id = %s"
