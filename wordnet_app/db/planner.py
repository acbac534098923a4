"""Tell PostgreSQL's planner of tables that have grown. Until then pages take ten times as long."""

from django.db import connection

GROWN = """
    SELECT relname FROM pg_class
    WHERE relkind = 'r' AND relname LIKE 'wordnet_app_%' AND pg_table_is_visible(oid)
        AND pg_relation_size(oid) / current_setting('block_size')::int > 1.1 * relpages + 100
"""


def refresh_statistics() -> None:
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute(GROWN)
            for (table,) in cursor.fetchall():
                cursor.execute(f"VACUUM (ANALYZE, SKIP_LOCKED) {connection.ops.quote_name(table)}")
