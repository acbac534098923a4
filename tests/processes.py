"""Real processes of the product, for tests to start and kill."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection

ROOT = Path(__file__).resolve().parents[1]
LEXREVIEW = [sys.executable, str(ROOT / "manage.py")]
WORKER = [sys.executable, "-m", "celery", "-A", "lexreview", "worker", "--without-mingle", "--without-gossip"]


def environment(**variables):
    """For a process that shares this test's database and data folder."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    shared = {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "lexreview.settings", "PYTHONPATH": str(ROOT)}
    return os.environ | shared | variables
