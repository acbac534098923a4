"""Totals by period, each from a range of an index: SQLite would find a row's day in Python."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

# Rejecting a place decides nothing, unless no place was left.
DECIDED = """
    count(DISTINCT candidate_id) FROM wordnet_app_decision AS decision
    WHERE NOT in_bulk AND (verdict <> 'reject' OR EXISTS (
        SELECT 1 FROM wordnet_app_candidate WHERE id = decision.candidate_id AND state = 'unplaced'
    )) AND
"""
GAINED = """
    coalesce(sum(synsets_gained), 0), coalesce(sum(senses_gained), 0) FROM wordnet_app_change WHERE
"""


def words_decided(project: int, starts: list[date]) -> list[int]:
    """One by one, in the periods that begin on these days. The last ends today."""
    return [count for (count,) in _by_period(DECIDED, project, starts)]


def synsets_and_senses_gained(project: int, starts: list[date]) -> list[tuple[int, ...]]:
    return _by_period(GAINED, project, starts)


def _by_period(select: str, project: int, starts: list[date]) -> list[tuple[int, ...]]:
    ends = [*starts[1:], timezone.localdate() + timedelta(days=1)]
    queries, values = [], []
    for number, (start, end) in enumerate(zip(starts, ends, strict=True)):
        queries.append(f"SELECT {number}, {select} project_id = %s AND made >= %s AND made < %s")
        values += [project, _midnight(start), _midnight(end)]
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(queries), values)
        return [row[1:] for row in sorted(cursor.fetchall())]


def _midnight(day: date) -> Any:
    moment = datetime.combine(day, time(), timezone.get_current_timezone())
    return connection.ops.adapt_datetimefield_value(moment)
