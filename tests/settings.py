"""The product's settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["LEXREVIEW_DATA_DIR"] = tempfile.mkdtemp(prefix="lexreview-tests-")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the tests' thread
atexit.register(shutil.rmtree, os.environ["LEXREVIEW_DATA_DIR"], ignore_errors=True)

from lexreview.settings import *  # noqa: E402, F403
from lexreview.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a worker can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

# Else every review page would start a thread that reads the test's database.
PROJECTS_IN_MEMORY = 0
