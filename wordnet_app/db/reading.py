"""Reading a great deal, consistently and quickly."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

ROWS_A_FETCH = 2000


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database as the first did, and holds up no writer."""
    connection.ensure_connection()
    if connection.in_atomic_block or getattr(connection.connection, "in_transaction", False):
        yield
    elif connection.vendor == "sqlite":  # `atomic` would take the one write lock
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def plain_rows(query: QuerySet) -> Iterator[tuple[Any, ...]]:
    """As the database gives them, with JSON as text. The ORM would take several times as long."""
    return chain.from_iterable(_fetches(query))


def _fetches(query: QuerySet) -> Iterator[list[tuple[Any, ...]]]:
    with connection.cursor() as cursor:
        cursor.execute(*query.query.sql_with_params())
        while rows := cursor.fetchmany(ROWS_A_FETCH):
            yield rows
