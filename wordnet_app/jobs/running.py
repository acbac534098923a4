"""Carry out a claimed job in this process, for a worker's child and for a command alike."""

import _thread
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pipeline.progress import Progress, silent
from wordnet_app.db.planner import refresh_statistics
from wordnet_app.failures import explain
from wordnet_app.jobs import lifecycle
from wordnet_app.jobs.kinds import module_of
from wordnet_app.models import Job

PULSE_SECONDS = 0.7
UNEXPECTED = _(
    "This failed through a fault in lexreview, not in your data, and nothing was changed. The log has details: %s"
)
logger = logging.getLogger(__name__)


class Pulse:
    """A job's progress, written with its heartbeat by a thread of its own, so that the work never waits for it."""

    def __init__(self, job: Job, echo: Progress) -> None:
        self.job, self.echo = job, echo
        self.stage, self.share, self.stage_began = "", 0.0, time.monotonic()

    def __call__(self, stage: str, done: float = 0, total: float = 0) -> None:
        if stage != self.stage:
            self.stage, self.stage_began = stage, time.monotonic()
        self.share = min(1.0, float(done / total)) if total else 0.0
        self.echo(stage, done, total)

    @contextmanager
    def beating(self) -> Iterator[None]:
        stop = threading.Event()
        thread = threading.Thread(target=self._beat_until, args=[stop], daemon=True)
        if not connection.in_atomic_block:  # else no other connection could see the job
            thread.start()
        try:
            yield
        finally:
            stop.set()

    def _beat_until(self, stop: threading.Event) -> None:
        while not stop.wait(PULSE_SECONDS):
            with suppress(DatabaseError):  # the work meets the same fault, and reports it
                if not self._beat() and not stop.is_set():
                    _thread.interrupt_main()
                    break
        connection.close()

    def _beat(self) -> bool:
        now, share = timezone.now(), self.share
        left = (
            timedelta(seconds=(time.monotonic() - self.stage_began) * (1 - share) / share)
            if share > 0.02
            else None
        )
        ends = None if left is None else now + left
        wanted = lifecycle.this_attempt(self.job).filter(cancel_asked=False)
        return bool(
            wanted.update(
                heartbeat=now, stage=self.stage, share_done=share or None, stage_ends=ends
            )
        )


def discard(job: Job) -> None:
    if tidy := getattr(module_of(job.kind), "discard", None):
        tidy(job)


def execute(job: Job, echo: Progress = silent) -> None:
    """Afterwards the job holds its state, and its result or error."""
    pulse = Pulse(job, echo)
    try:
        with pulse.beating():
            if job.attempt > 1:
                discard(job)
            result = module_of(job.kind).run(job, pulse)
            with suppress(DatabaseError):  # the work is done and published, whatever happens here
                refresh_statistics()
    except KeyboardInterrupt:
        abandon(job, Job.State.CANCELLED)
    except Exception as error:
        if not explain(error):
            logger.exception("Job %s failed", job.pk)
        abandon(job, Job.State.FAILED, error=explain(error) or str(UNEXPECTED % repr(error)))
    else:
        lifecycle.finish(job, Job.State.DONE, result=result)
    job.refresh_from_db()


def abandon(job: Job, state: Job.State, error: str = "") -> None:
    if lifecycle.this_attempt(job).exists():  # else what is unpublished belongs to a later attempt
        discard(job)
        lifecycle.finish(job, state, error=error)


def recover(job: Job) -> None:
    """Deal with a job whose process has gone, if it had not ended first."""
    if lifecycle.this_attempt(job).exists():
        discard(job)
        lifecycle.give_back(job)


def recover_silent() -> None:
    for job in lifecycle.silent():
        recover(job)
