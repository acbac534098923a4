"""Raw SQL for the review queues."""

from collections.abc import Sequence

from django.db import connection

ENQUEUE = """
    UPDATE wordnet_app_candidate
    SET run_id = %s, position = %s, confidence = %s, frequency = %s, lemma = %s, key = %s,
        gloss = COALESCE(NULLIF(%s, ''), gloss), detail = %s
    WHERE id = %s AND state IN ('waiting', 'deferred')
"""


def enqueue(rows: Sequence[Sequence[object]]) -> None:
    """Give open candidates their places in the queue, in the caller's transaction."""
    with connection.cursor() as cursor:
        cursor.executemany(ENQUEUE, rows)
