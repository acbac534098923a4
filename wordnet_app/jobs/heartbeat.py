"""A running job's sign of life, and its progress."""

import _thread
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection
from django.utils import timezone

from pipeline.progress import Progress
from wordnet_app.jobs import lifecycle
from wordnet_app.models import Job
from wordnet_app.models.storable import storable

BEAT_SECONDS = 0.7  # a little more often than the job's page asks
LEAST_SHARE_FOR_ESTIMATE = 0.02  # before that, the time left is mostly noise


class Heartbeat:
    """Takes the job's progress. A thread of its own writes it, so that the work never waits."""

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
        while not stop.wait(BEAT_SECONDS):
            with suppress(DatabaseError):  # the work meets the same fault, and reports it
                if not self._beat() and not stop.is_set():
                    _thread.interrupt_main()  # ends a command; a worker ends its child itself
                    break
        connection.close()

    def _beat(self) -> bool:
        """False once the job is no longer wanted of this process."""
        now, share, ends = timezone.now(), self.share, None
        if share > LEAST_SHARE_FOR_ESTIMATE:
            taken = time.monotonic() - self.stage_began
            ends = now + timedelta(seconds=taken * (1 - share) / share)
        wanted = lifecycle.this_attempt(self.job).filter(cancel_asked=False)
        progress = {"stage": storable(self.stage), "share_done": share or None, "stage_ends": ends}
        return bool(wanted.update(heartbeat=now, **progress))
