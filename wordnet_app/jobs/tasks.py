"""The worker: claim a job, watch the process that does it, and pick up those that were dropped."""

import logging
import math
import threading
import time
from contextlib import suppress
from uuid import UUID

from celery import shared_task
from celery.signals import worker_ready
from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from lexreview import processes
from wordnet_app.jobs import lifecycle, running
from wordnet_app.models import Job

SWEEP_SECONDS = 3
RESEND_SECONDS = 15
logger = logging.getLogger(__name__)


@shared_task(name="run_job")
def run_job(job_id: int) -> None:
    if (job := lifecycle.claim(job_id)) is None:
        return
    child = processes.spawn(f"{__name__}.work", job.claim, last_words=f"{__name__}.hand_back")
    wanted = Job.objects.filter(claim=job.claim, cancel_asked=False)
    try:
        while child.is_alive() and wanted.exists():
            child.join(0.5)
            _beat_until_it_does(job)
    finally:
        processes.end(child)
    running.recover(job)


def _beat_until_it_does(job: Job) -> None:
    """A process that is slow to start, as under a virus scanner, must not be taken for dead."""
    not_yet_beating = Job.objects.filter(claim=job.claim, heartbeat=job.heartbeat)
    with suppress(DatabaseError):
        if not_yet_beating.exists():  # asked first, since a write would wait for the job's own
            now = timezone.now()
            not_yet_beating.update(heartbeat=now)
            job.heartbeat = now


def work(claim: UUID) -> None:
    processes.give_way()  # a run takes every core, and reviewers come first
    processes.prepare_for_threads()
    for job in Job.objects.filter(claim=claim).select_related("project"):
        running.execute(job)


def hand_back(claim: UUID) -> None:
    """The worker has been stopped, which is no fault of the job's."""
    for job in Job.objects.filter(claim=claim):
        lifecycle.requeue(job)


@worker_ready.connect
def start_sweeping(**_: object) -> None:
    threading.Thread(target=sweep_for_ever, daemon=True).start()


def sweep_for_ever() -> None:
    """Messages get lost and workers get killed. The Job rows say what is still to do."""
    sent: dict[tuple[int, int], float] = {}
    while True:
        try:
            running.recover_silent()
            queued = lifecycle.ready().values_list("pk", "attempt")
            sent = {attempt: sent.get(attempt, -math.inf) for attempt in queued}
            for (job_id, attempt), when in sent.items():
                if time.monotonic() - when > RESEND_SECONDS:
                    lifecycle.send(job_id)
                    sent[job_id, attempt] = time.monotonic()
        except (DatabaseError, OSError) as error:
            logger.warning("Could not look for dropped jobs: %s", error)
        close_old_connections()
        time.sleep(SWEEP_SECONDS)
