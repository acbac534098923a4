"""Real processes of the product, for tests to start and kill."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection

from lexreview.celery import declare_queue

ROOT = Path(__file__).resolve().parents[1]
LEXREVIEW = [sys.executable, str(ROOT / "manage.py")]
WORKER = [
    sys.executable,
    "-m",
    "celery",
    "-A",
    "lexreview",
    "worker",
    "--without-mingle",
    "--without-gossip",
]

WINDOWS = sys.platform == "win32"
posix = pytest.mark.skipif(WINDOWS, reason="Windows has no fork, signals or permission bits")
# Only a process that has joined a console can press a key in it.
CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def children_of(pid):
    found = subprocess.run(["pgrep", "-P", str(pid), "-f", "spawn_main"], capture_output=True)
    return [int(child) for child in found.stdout.split()]


def press_ctrl_c(server):
    """As in a console on Windows, where it reaches the worker and its jobs too."""
    if WINDOWS:
        subprocess.run([sys.executable, "-c", CTRL_C, str(server.pid)], check=True)
        return
    workers = children_of(server.pid)
    jobs = [job for worker in workers for job in children_of(worker)]
    for pid in [*jobs, *workers, server.pid]:
        os.kill(pid, signal.SIGINT)


def environment(**variables):
    """For a process that shares this test's database and data folder."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    shared = {
        "DATABASE_URL": url,
        "DJANGO_SETTINGS_MODULE": "lexreview.settings",
        "PYTHONPATH": str(ROOT),
    }
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")
    }
    return inherited | shared | variables


def eventually(condition, seconds=120):
    """The condition's first true value. The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Machine(ExitStack):
    def start(self, command, variables=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = self.enter_context(
            subprocess.Popen(command, env=environment(**variables or {}), **pipes | options)
        )
        self.callback(process.kill)
        return process

    def worker(self, **variables):
        declare_queue()
        return self.start(WORKER, variables, stdout=subprocess.DEVNULL)

    def serve(self, *options, **variables):
        """The process, with its address as `url`."""
        own_console = subprocess.CREATE_NO_WINDOW if WINDOWS else 0
        command = [*LEXREVIEW, "serve", "--port", "0", *options]
        process = self.start(command, variables, creationflags=own_console)
        process.url = re.search(r"http://\S+\d", process.stdout.readline())[0]
        return process
