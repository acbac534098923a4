"""Many rows at once, without making reviewers wait."""

from collections.abc import Iterable, Sequence
from itertools import islice

from django.db import connection, transaction
from django.db.models import Model

ROWS_A_COMMIT = 5000


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write rows of database values (JSON as text) in short commits. The caller keeps them hidden until all are in."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    rows = iter(rows)
    while batch := list(islice(rows, ROWS_A_COMMIT)):
        with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                connection.connection.executemany(
                    f"INSERT INTO {target} VALUES ({','.join('?' * len(columns))})", batch
                )
