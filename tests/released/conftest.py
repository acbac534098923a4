"""The projects "boats" and "keys" as commit aa63823 stored them. make.py says what they hold."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command

from tests.processes import LEXREVIEW
from wordnet_app.exchange.archives.upgrading import up_to_date
from wordnet_app.models import Project

HERE = Path(__file__).parent
SLUGS = ("boats", "keys")


def lexreview(folder, database_url, *arguments):
    variables = {
        "DJANGO_SETTINGS_MODULE": "lexreview.settings",
        "LEXREVIEW_DATA_DIR": str(folder),
        "DATABASE_URL": database_url,
    }
    subprocess.run([*LEXREVIEW, *arguments], env=os.environ | variables, check=True)


@contextmanager
def released_database(folder):
    """The folder's SQLite file or, if the tests run on PostgreSQL, the same rows in a schema."""
    if not (url := os.environ.get("DATABASE_URL", "")).startswith("postgres"):
        yield ""
        return
    schema = f"released_{os.getpid()}"
    url += "&" if "?" in url else "?"
    url += "options=" + quote(f"-c search_path={schema}")
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE SCHEMA {schema}")
        try:
            lexreview(folder, url, "migrate", "-v0", "wordnet_app", "0001")
            lexreview(folder, url, "migrate", "-v0", "auth")
            copy_rows(folder / "lexreview.sqlite3", server)
            yield url
        finally:
            server.execute(f"DROP SCHEMA {schema} CASCADE")


def copy_rows(path, server):
    names = "SELECT name FROM sqlite_sequence WHERE name LIKE 'wordnet_app_%' OR name = 'auth_user'"
    with closing(sqlite3.connect(path)) as file, server.transaction():
        for (table,) in file.execute(names).fetchall():
            rows = file.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with server.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            sequence = f"pg_get_serial_sequence('{table}', 'id')"
            server.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")


@pytest.fixture(scope="session")
def upgraded_folder(tmp_path_factory):
    """Today's `lexreview` has opened it, and left its rows in rows.json."""
    folder = tmp_path_factory.mktemp("released")
    with ZipFile(HERE / "data-folder.zip") as zipped:
        zipped.extractall(folder)
    with released_database(folder) as url:
        lexreview(folder, url, "dumpdata", "auth.User", "wordnet_app", "-o", folder / "rows.json")
    return folder


@pytest.fixture(scope="session")
def upgraded_archives(tmp_path_factory):
    """Upgraded once for all the tests, since it takes a process."""
    folder = tmp_path_factory.mktemp("archives")
    for slug in SLUGS:
        with up_to_date(HERE / f"{slug}.lexreview.zip", folder, lambda *_: None) as path:
            shutil.copy(path, folder / slug)
    return folder


@pytest.fixture(params=["folder", "archive"])
def released(request, db):
    """The projects by slug, from the data folder and again from the archives."""
    if request.param == "folder":
        folder = request.getfixturevalue("upgraded_folder")
        call_command("loaddata", folder / "rows.json", verbosity=0)
        shutil.copytree(folder / "projects", settings.DATA_DIR / "projects", dirs_exist_ok=True)
    else:
        folder = request.getfixturevalue("upgraded_archives")
        User.objects.create_user("owner")
        for slug in SLUGS:
            call_command("restore_project", folder / slug, project=slug, owner="owner")
    projects = Project.objects.in_bulk(SLUGS, field_name="slug")
    yield projects
    for project in projects.values():
        shutil.rmtree(project.folder, ignore_errors=True)
