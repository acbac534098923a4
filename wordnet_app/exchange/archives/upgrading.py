"""An older release's archive, upgraded just as a data folder is.

Another process loads it into a scratch database at the migration that it was saved at, runs the
later migrations, and saves it again. So a migration needs no second version for archives.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import DateField, JSONField, UUIDField
from django.utils.translation import gettext as _

from lexreview import processes
from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.files.folders import scratch_folder
from pipeline.progress import Progress
from wordnet_app.db import bulk
from wordnet_app.exchange.archives import saving
from wordnet_app.exchange.archives.reading import Archive, opened
from wordnet_app.exchange.archives.tables import APP, latest_migration
from wordnet_app.failures import explain
from wordnet_app.models import Project

UPGRADED, ERROR = "upgraded.zip", "error.txt"  # in the scratch data folder


@contextmanager
def up_to_date(path: Path, scratch: Path, progress: Progress) -> Iterator[Path]:
    """The archive itself, or an upgraded copy that lasts for the block."""
    with opened(path) as archive:
        migration = archive.migration
    if migration == latest_migration():
        yield path
        return
    progress(_("Upgrading the archive"))
    scratch.mkdir(parents=True, exist_ok=True)
    with scratch_folder(scratch) as folder:
        environment = {
            "DJANGO_SETTINGS_MODULE": "lexreview.settings",
            "LEXREVIEW_DATA_DIR": str(folder),
            "DATABASE_URL": "",
        }
        child = processes.spawn(f"{__name__}.upgrade", path, environment=environment)
        try:
            child.join()
        finally:
            processes.end(child)
        if (folder / ERROR).exists():
            raise InputError((folder / ERROR).read_text(encoding="utf-8"))
        if child.exitcode:
            raise RuntimeError(f"the archive's upgrade ended with {child.exitcode}")
        yield folder / UPGRADED


def upgrade(path: Path) -> None:
    """In a process whose data folder is new."""
    if connection.introspection.table_names():
        raise RuntimeError("an archive is upgraded only in an empty database")
    connection.cursor().execute("PRAGMA synchronous=OFF")  # a crash throws this database away
    try:
        with bulk_allocation(), opened(path) as archive:
            call_command("migrate", APP, archive.migration, verbosity=0, skip_checks=True)
            _load(archive)
            call_command("migrate", verbosity=0, skip_checks=True)
            project = Project.objects.get()
            archive.unpack_releases(project.releases.standing(), project)
            saving.save(project, settings.DATA_DIR / UPGRADED, with_corpora=True)
    except Exception as error:
        if not explain(error):
            raise
        (settings.DATA_DIR / ERROR).write_text(explain(error), encoding="utf-8")


def _load(archive: Archive) -> None:
    """Into the tables as they were then, with the keys that the rows had."""
    then = MigrationLoader(connection).project_state((APP, archive.migration)).apps
    people = then.get_model("auth", "User")
    people.objects.bulk_create(
        people(pk=int(key), username=name) for key, name in archive.manifest["people"].items()
    )
    with connection.constraint_checks_disabled():
        wordnets = next(archive.columns("wordnet"), {})
        project = then.get_model(APP, "Project").objects.create(
            pk=wordnets["project_id"][0], slug="upgraded", **archive.manifest["project"]
        )
        type(project).objects.update(**archive.manifest["project"])  # `created` was set anew
        for name, table in archive.manifest["tables"].items():
            model = then.get_model(APP, name)
            fields = [model._meta.get_field(column) for column in table["columns"]]
            names = ["id", *(field.column for field in fields)]
            for given in archive.columns(name):
                columns = [_database_values(field, given[field.attname]) for field in fields]
                bulk.insert(model, names, zip(given["id"], *columns, strict=True))
    connection.check_constraints()
    corpora = then.get_model(APP, "Corpus").objects.values_list("key", flat=True)
    archive.unpack(corpora, Project(key=project.key))


def _database_values(field: Any, values: Sequence[Any]) -> Sequence[Any]:
    if field.attname == "job_id":  # jobs are not saved
        return [None] * len(values)
    if isinstance(field, JSONField):
        return [None if value is None else orjson.dumps(value).decode() for value in values]
    if isinstance(field, DateField | UUIDField):
        return [field.get_db_prep_save(field.to_python(value), connection) for value in values]
    return values
