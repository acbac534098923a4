"""SQL on a set of keys, for walks that the ORM cannot express and reads that every page makes."""

from collections.abc import Iterable
from typing import Any

from django.db import connection


def rows_for(query: str, keys: Iterable[int], **parts: object) -> list[Any]:
    """The keys are written in at `{keys}`, as parameters are limited. JSON comes back as text."""
    if not (listed := ", ".join(f"{key:d}" for key in keys)):
        return []
    with connection.cursor() as cursor:
        cursor.execute(query.format(keys=listed, **parts))
        return cursor.fetchall()
