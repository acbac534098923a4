"""Many rows at once, without making reviewers wait."""

import errno
import shutil
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain
from typing import Any

from django.conf import settings
from django.db import connection, connections, transaction
from django.db.models import JSONField, Model, QuerySet

from wordnet_app.db import fence
from wordnet_app.db.pieces import pieces

ROWS_A_COMMIT = 5000
ROWS_A_STATEMENT = 1000
BATCHES_WAITING = 4
SPARE_BYTES = 64 << 20  # of the disk: for decisions, and for removing what did not fit
PLAIN = frozenset({str, int, type(None)})  # what needs no converting

Rows = Iterable[Sequence[object]]


def insert(model: type[Model], columns: Sequence[str], rows: Rows) -> None:
    """Write database values (JSON as text) in short commits. The caller hides them meanwhile."""
    for piece in pieces(rows, ROWS_A_COMMIT):
        if shutil.disk_usage(settings.DATA_DIR).free < SPARE_BYTES:
            raise OSError(errno.ENOSPC, "The disk is nearly full")
        with transaction.atomic():
            _insert(model, columns, piece)


def _insert(model: type[Model], columns: Sequence[str], rows: list[Sequence[object]]) -> None:
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    fence.check()
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            _insert_into_sqlite(connection.connection, target, rows)


def _insert_into_sqlite(
    database: sqlite3.Connection, target: str, rows: list[Sequence[object]]
) -> None:
    """Long statements take half the time of `executemany`, and let other threads run meanwhile."""
    width = len(rows[0])
    most = min(ROWS_A_STATEMENT, database.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // width)
    for some in pieces(rows, most):
        places = ",".join([f"({','.join('?' * width)})"] * len(some))
        # Without FAIL, SQLite would keep a journal for undoing the statement alone.
        database.execute(
            f"INSERT OR FAIL INTO {target} VALUES {places}", list(chain.from_iterable(some))
        )


def create(model: type[Model], names: Sequence[str], rows: Sequence[Model]) -> None:
    """Save new rows that have their keys, in the caller's transaction."""
    _insert(model, [*_columns(model, names), "id"], _values(model, names, rows))


def update(model: type[Model], names: Sequence[str], rows: Sequence[Model]) -> None:
    """Save these fields of the rows. Django's `bulk_update` takes quadratic time in a batch."""
    quote = connection.ops.quote_name
    columns = ", ".join(f"{quote(column)} = %s" for column in _columns(model, names))
    statement = f"UPDATE {quote(model._meta.db_table)} SET {columns} WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, _values(model, names, rows))


def _columns(model: Any, names: Sequence[str]) -> list[str]:
    return [model._meta.get_field(name).column for name in names]


def _values(model: Any, names: Sequence[str], rows: Sequence[Model]) -> list[Sequence[Any]]:
    """As the database takes them, each row's key last."""
    database = connections[connection.alias]
    columns = []
    for field in map(model._meta.get_field, names):
        values = [getattr(row, field.attname) for row in rows]
        if isinstance(field, JSONField) or not PLAIN.issuperset(map(type, values)):
            values = [field.get_db_prep_save(value, database) for value in values]
        columns.append(values)
    return list(zip(*columns, [row.pk for row in rows], strict=True))


def delete(rows: QuerySet, at_once: int = ROWS_A_COMMIT) -> None:
    """In short commits, newest first, with what depends on them. The caller has hidden them."""
    for keys in pieces(rows.order_by("-pk").values_list("pk", flat=True), at_once):
        rows.model._default_manager.filter(pk__in=keys).only("pk").delete()


def _delete(model: type[Model], keys: Sequence[int]) -> None:
    table = connection.ops.quote_name(model._meta.db_table)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({','.join(map(str, keys))})")


def execute_many(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    for start in range(0, len(rows), ROWS_A_COMMIT):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(statement, rows[start : start + ROWS_A_COMMIT])


def _tune_for_writing() -> None:
    """A third of SQLite's time would go on checking fresh JSON, and on a checkpoint a commit.

    Its rows are hidden, and the commit that shows them flushes them to the disk.
    """
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        connection.connection.executescript(
            "PRAGMA ignore_check_constraints=ON; PRAGMA wal_autocheckpoint=10000;"
            "PRAGMA cache_size=-32000; PRAGMA synchronous=NORMAL"
        )


class Writer:
    """Writes on another core, while the caller makes the next rows. All are in at the end."""

    def __enter__(self) -> "Writer":
        self.thread = ThreadPoolExecutor(1, initializer=_tune_for_writing)
        self.waiting: deque[Future[None]] = deque()
        return self

    def insert(self, model: type[Model], columns: Sequence[str], rows: Rows) -> None:
        self._submit(insert, model, columns, rows)

    def delete(self, model: type[Model], keys: Sequence[int]) -> None:
        """Rows that nothing refers to."""
        for some in pieces(keys, ROWS_A_COMMIT):
            self._submit(_delete, model, some)

    def _submit(self, write: Callable[..., None], *arguments: Any) -> None:
        if connection.in_atomic_block:  # the thread's connection would be outside this transaction
            write(*arguments)
        else:
            context = copy_context()  # with the job's claim
            self.waiting.append(self.thread.submit(context.run, write, *arguments))
            self.wait(leaving=BATCHES_WAITING)

    def wait(self, leaving: int = 0) -> None:
        while len(self.waiting) > leaving:
            self.waiting.popleft().result()

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self.wait()
        finally:
            for unwritten in self.waiting:
                unwritten.cancel()
            self.thread.submit(connections.close_all)
            self.thread.shutdown()
