"""Create or migrate the database, keeping a copy of an SQLite one first."""

import sqlite3
import sys
from contextlib import closing

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def bring_up_to_date() -> None:
    # Two commands started together must not both migrate.
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            back_up()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def back_up() -> None:
    path = (
        settings.DATA_DIR / "backups" / f"before-migration-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    )
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    print(f"The database is being upgraded. A copy of it is in {path}", file=sys.stderr)
