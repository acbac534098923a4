"""Raw SQL for the review queues."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models.expressions import RawSQL

from wordnet_app.db.pieces import pieces

ENQUEUE = """
    UPDATE wordnet_app_candidate
    SET run_id = %s, position = %s, confidence = %s, frequency = %s, lemma = %s, key = %s,
        gloss = COALESCE(NULLIF(%s, ''), gloss), detail = %s
    WHERE id = %s AND state IN ('waiting', 'deferred')
"""
FOLLOW_IDS = """
    UPDATE wordnet_app_proposal
    SET target = (SELECT uid FROM wordnet_app_synset WHERE id = synset_id)
    WHERE synset_id IN ({keys})
"""
SUBTREE = """
    WITH RECURSIVE below(id) AS (
        SELECT CAST(%s AS bigint)
        UNION
        SELECT source_id FROM below JOIN wordnet_app_relation ON target_id = below.id
        WHERE kind IN ('hypernym', 'instance_hypernym')
    )
    SELECT id FROM below
"""


def subtree(top: int) -> RawSQL:
    """A subquery for the keys of a synset and of all below it."""
    return RawSQL(SUBTREE, [top])


def enqueue(rows: Sequence[Sequence[Any]]) -> None:
    """Give open candidates their places in the queue, in the caller's transaction."""
    with connection.cursor() as cursor:
        cursor.executemany(ENQUEUE, rows)


def follow_ids(synsets: Iterable[int]) -> None:
    """Have the proposals at these synsets name them by their present ids."""
    with connection.cursor() as cursor:
        for keys in pieces(synsets):
            cursor.execute(FOLLOW_IDS.format(keys=", ".join(["%s"] * len(keys))), keys)
