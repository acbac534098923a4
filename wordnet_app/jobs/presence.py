"""Whether a job's process still lives, which a stopped heartbeat alone does not say.

The process holds a lock on a file. It keeps that while it is suspended, or the machine sleeps,
and the system releases it when the process dies.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from wordnet_app.models import Job


@contextmanager
def attending(job: Job, wait: bool) -> Iterator[bool]:
    """True if no other process is at the job. Then none can be until the block ends."""
    path = _path_of(job)
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as file:
        alone = locks.lock(file, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB)
        yield alone
    if alone and not Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).exists():
        with suppress(OSError):  # Windows removes no file that another has just opened
            path.unlink()


def _path_of(job: Job) -> Path:
    return settings.DATA_DIR / "locks" / f"job-{job.pk}"
