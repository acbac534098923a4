"""Create or migrate the database, keeping a copy of an SQLite one first."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from lexreview.drives import is_on_network
from lexreview.privacy import private_folder
from pipeline.files.drafts import renamed_into


def warn_of_network_drive() -> None:
    if connection.vendor != "sqlite":
        return
    folder = Path(connection.settings_dict["NAME"]).resolve().parent
    if is_on_network(folder):
        warning = (
            f"Warning: {folder} is on a network drive, where the database can be corrupted. "
            "Move the folder to this computer's own disk, and name it in LEXREVIEW_DATA_DIR."
        )
        print(warning, file=sys.stderr)


def bring_up_to_date() -> None:
    # Two commands started together must not both migrate.
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if not executor.loader.applied_migrations:
            create_tables(executor)
            return
        if connection.vendor == "sqlite":
            back_up()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def create_tables(executor: MigrationExecutor) -> None:
    """Straight from the models: replaying every migration would take over a second."""
    executor.recorder.ensure_schema()
    with connection.schema_editor() as editor:  # one transaction
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in executor.loader.graph.nodes:
            executor.recorder.record_applied(app, name)


def back_up() -> None:
    name = f"before-migration-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    path = settings.DATA_DIR / "backups" / name
    private_folder(path.parent)
    with renamed_into(path) as draft, closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
    print(f"The database is being upgraded. A copy of it is in {path}", file=sys.stderr)
