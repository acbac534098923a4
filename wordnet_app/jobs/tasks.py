"""The worker: claim a job, watch the process that does it, and pick up the jobs that others dropped."""

import logging
import os
import sys
import threading
import time

from celery import shared_task
from celery.signals import worker_ready
from django.db import DatabaseError, close_old_connections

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
    child = processes.spawn(
        f"{__name__}.work", job.pk, job.attempt, last_words=f"{__name__}.hand_back"
    )
    try:
        while child.is_alive() and not Job.objects.filter(pk=job.pk, cancel_asked=True).exists():
            child.join(0.5)
    finally:
        processes.end(child)
    running.recover(job)


def work(job_id: int, attempt: int) -> None:
    if sys.platform != "win32":
        os.nice(10)  # a run takes every core, and reviewers come first
    running.execute(Job.objects.get(pk=job_id, attempt=attempt))


def hand_back(job_id: int, attempt: int) -> None:
    lifecycle.give_back(Job.objects.get(pk=job_id, attempt=attempt))


@worker_ready.connect
def start_sweeping(**_: object) -> None:
    threading.Thread(target=sweep_for_ever, daemon=True).start()


def sweep_for_ever() -> None:
    """Messages get lost and workers get killed. The Job rows say what is still to do."""
    sent: dict[tuple[int, int], float] = {}
    while True:
        try:
            running.recover_silent()
            sent = {
                attempt: sent.get(attempt, float("-inf"))
                for attempt in lifecycle.ready().values_list("pk", "attempt")
            }
            for attempt, when in sent.items():
                if time.monotonic() - when > RESEND_SECONDS:
                    lifecycle.send(attempt[0])
                    sent[attempt] = time.monotonic()
        except (DatabaseError, OSError) as error:
            logger.warning("Could not look for dropped jobs: %s", error)
        close_old_connections()
        time.sleep(SWEEP_SECONDS)
