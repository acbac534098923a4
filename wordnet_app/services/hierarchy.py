"""Walks through the stored hierarchy. Imported wordnets may hold cycles, so every walk must end on one."""

from django.db import connection

ANCESTORS = """
    WITH RECURSIVE above(id) AS (
        SELECT target_id FROM wordnet_app_relation WHERE source_id = %s AND kind IN ('hypernym', 'instance_hypernym')
        UNION
        SELECT target_id FROM wordnet_app_relation JOIN above ON source_id = above.id
        WHERE kind IN ('hypernym', 'instance_hypernym')
    )
    SELECT id FROM above WHERE id IS NOT NULL
"""


def ancestors(synset_id: int) -> set[int]:
    with connection.cursor() as cursor:
        cursor.execute(ANCESTORS, [synset_id])
        return {key for (key,) in cursor.fetchall()}
