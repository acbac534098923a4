"""The `lexreview` command: manage.py, installed, with the database made ready first."""

import gc
import io
import os
import sys

import django
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from lexreview.processes import prepare_for_threads
from pipeline.allocation import bulk_allocation

NEED_NO_TABLES = {
    "help",
    "version",
    "check",
    "migrate",
    "makemigrations",
    "showmigrations",
    "makemessages",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexreview.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe's encoding may lack the wordnet's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command != "serve":
        prepare_for_threads()
    try:
        if command not in NEED_NO_TABLES and not {"-h", "--help", "--version"} & set(sys.argv):
            with bulk_allocation():
                django.setup()
            from lexreview.database import bring_up_to_date, warn_of_network_drive

            warn_of_network_drive()
            bring_up_to_date()
        execute_from_command_line(sys.argv)
    except (DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"lexreview could not go on: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # The system takes the memory back at once, and Python object by object. But the encoder's
        # libraries would report all of theirs as leaks.
        if "torch" not in sys.modules:
            gc.freeze()
