"""SQLite's writers take turns, as PostgreSQL's do.

SQLite has no queue: those who wait try again now and then, so a job that commits and at once
begins anew would keep them out to its end. Here they share a lock on a file while they wait, and
a writer lets them go first. With nobody waiting, that costs nothing.
"""

import time
from collections.abc import Callable
from typing import IO, Any

from django.conf import settings
from django.core.files import locks

WRITING = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
# One who waits tries at least ten times a second, unless their process has been suspended.
PATIENCE_SECONDS = 0.3
LOOKING_SECONDS = 0.002


def take_turns(connection: Any, **_: object) -> None:
    """For each new connection."""
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(
    execute: Callable[..., Any], statement: str, values: Any, many: bool, context: Any
) -> Any:
    has_begun = context["connection"].connection.in_transaction
    if has_begun or not statement.lstrip().startswith(WRITING):
        return execute(statement, values, many, context)
    with (settings.DATA_DIR / "waiting.lock").open("ab") as waiting:
        _give_way(waiting)
        locks.lock(waiting, locks.LOCK_SH | locks.LOCK_NB)
        try:
            return execute(statement, values, many, context)
        finally:
            locks.unlock(waiting)


def _give_way(waiting: IO[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if locks.lock(waiting, locks.LOCK_EX | locks.LOCK_NB):
            locks.unlock(waiting)
            return
        time.sleep(LOOKING_SECONDS)
