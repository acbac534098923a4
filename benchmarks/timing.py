"""Whole processes, timed as a user would feel them."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

LEXREVIEW = [sys.executable, Path(__file__).resolve().parents[1] / "manage.py"]


@dataclass
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0  # the peak of the largest process

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.seconds + other.seconds,
            self.cpu_seconds + other.cpu_seconds,
            max(self.megabytes, other.megabytes),
        )

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.0f} CPU), {self.megabytes:,.0f} MB"


def cost(*command: object, statuses: tuple[int, ...] = (0,)) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        sys.exit(f"This failed: {process.args!r}")
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def lexreview(*arguments: object, statuses: tuple[int, ...] = (0,)) -> Cost:
    return cost(*LEXREVIEW, *arguments, "--project", "timed", statuses=statuses)


@contextmanager
def serving() -> Iterator[str]:
    """The address of a running server."""
    with subprocess.Popen(
        [*map(str, LEXREVIEW), "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            yield next(
                word for word in server.stdout.readline().split() if word.startswith("http")
            ).rstrip("/")
        finally:
            server.terminate()
