"""Keys taken from a table's sequence ahead of the rows."""

from array import array

from django.db import connection, transaction
from django.db.models import Model


def reserve(table: type[Model], count: int) -> "array[int]":
    """Keys that the database will give to nobody else."""
    name = table._meta.db_table
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [name, count],
            )
            return array("q", (key for (key,) in cursor))
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [name])
        (last,) = cursor.fetchone()
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last + count])
        return array("q", range(last + 1, last + count + 1))
