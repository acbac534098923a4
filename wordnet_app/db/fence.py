"""A job's writes, each refused once its claim has been taken away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from wordnet_app.models import Job

_claim: ContextVar[UUID | None] = ContextVar("claim", default=None)


class ClaimLost(Exception):
    """The job has been given to another process, or its project has been deleted."""


@contextmanager
def fenced(claim: UUID | None) -> Iterator[None]:
    outer = _claim.set(claim)
    try:
        with connection.execute_wrapper(_check_before_writing):
            yield
    finally:
        _claim.reset(outer)


def check() -> None:
    """The claim cannot be taken away until this transaction ends. Outside a job, nothing."""
    if (claim := _claim.get()) is None:
        return
    # This lock holds up a change to a unique column, as the claim is, but not the heartbeat.
    lock = "FOR KEY SHARE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {Job._meta.db_table} WHERE claim = %s {lock}", [claim.hex])
        if cursor.fetchone() is None:
            raise ClaimLost


def _check_before_writing(execute: Callable[..., Any], statement: str, *rest: Any) -> Any:
    if not statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
        return execute(statement, *rest)
    # SQLite cannot commit before a statement's rows are fetched. It also has only one machine,
    # where a living process keeps its claim: see jobs/presence.py.
    with nullcontext() if connection.vendor == "sqlite" else transaction.atomic(savepoint=False):
        check()
        return execute(statement, *rest)
