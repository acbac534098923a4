"""A job's life. Each step is a conditional UPDATE, so a repeated or late one does nothing."""

import logging
import re
import sys
import uuid
from collections.abc import Iterable, Sequence
from datetime import timedelta
from pathlib import Path, PureWindowsPath
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from pipeline.files.folders import remove_folder
from wordnet_app.models import Job, Project
from wordnet_app.models.storable import storable

ATTEMPTS = 3
LONGEST_NAME = 60  # of an upload: a whole path has at most 260 characters on Windows
logger = logging.getLogger(__name__)


def start(
    project: Project,
    user: User | None,
    kind: str,
    title: str,
    uploads: Iterable[File] = (),
    in_turn: bool = True,
    **params: Any,
) -> Job:
    """Queue a job for a worker. `kind` is in KINDS, and `params` are its module's Params."""
    return queue(project, user, kind, title, _keep(project, uploads), in_turn, params)


def queue(
    project: Project,
    user: User | None,
    kind: str,
    title: str,
    files: list[str],
    in_turn: bool,
    params: dict[str, Any],
) -> Job:
    job = project.jobs.create(
        user=user,
        kind=kind,
        title=title,
        files=files,
        in_turn=in_turn,
        params=params,
        language=get_language() or "",
    )
    transaction.on_commit(lambda: send(job.pk))
    return job


def start_here(
    project: Project, kind: str, title: str, paths: Sequence[Path] = (), **params: Any
) -> Job:
    """Record a job that a command is about to run itself."""
    files = [str(path.resolve()) for path in paths]
    running = {
        "state": Job.State.RUNNING,
        "started": timezone.now(),
        "attempt": 1,
        "claim": uuid.uuid4(),
        "by_command": True,
    }
    recorded = storable({"title": title, "files": files, "params": params})
    job = project.jobs.create(kind=kind, **recorded, **running)
    job.files, job.params = files, params  # the names as they are on the disk
    return job


def _keep(project: Project, uploads: Iterable[File]) -> list[str]:
    """Each upload keeps its name, which messages quote, in a folder of its own: names repeat."""
    batch, files = Path("uploads", uuid.uuid4().hex), []
    try:
        for number, upload in enumerate(uploads):
            path = project.folder / batch / str(number) / _name_on_disk(upload.name or "")
            path.parent.mkdir(parents=True)
            with path.open("wb") as file:
                file.writelines(upload.chunks())
            files.append(path.relative_to(project.folder).as_posix())
    except OSError:
        remove_folder(project.folder / batch)
        raise
    return files


def _name_on_disk(given: str) -> str:
    name = PureWindowsPath(storable(given)).name.lstrip(".")[-LONGEST_NAME:]
    if sys.platform == "win32":  # a colleague's Mac allows more
        name = re.sub(r'[<>:"|?*\x00-\x1f]', "_", name).rstrip(". ")
        if PureWindowsPath(name).is_reserved():  # such as con.txt
            name = f"_{name}"
    return name or "upload"


def send(job_id: int) -> None:
    from lexreview.celery import app

    try:
        with app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            app.send_task("run_job", [job_id], connection=connection, ignore_result=True)
    except Exception as error:  # each broker has its own, and the sweep sends the job again
        logger.warning("Job %s will be sent once the broker answers: %s", job_id, error)


def ready() -> QuerySet[Job]:
    """The queued jobs whose turn it is."""
    earlier = Job.objects.filter(
        project=OuterRef("project"), pk__lt=OuterRef("pk"), in_turn=True, state__in=Job.ACTIVE
    )
    return Job.objects.filter(state=Job.State.QUEUED).exclude(Exists(earlier), in_turn=True)


def claim(job_id: int) -> Job | None:
    now = timezone.now()
    running = {"state": Job.State.RUNNING, "started": now, "heartbeat": now}
    with transaction.atomic():
        unclaimed = Job.objects.filter(state=Job.State.QUEUED, pk__in=ready().filter(pk=job_id))
        if unclaimed.update(claim=uuid.uuid4(), attempt=F("attempt") + 1, **running):
            return Job.objects.select_related("project", "user").get(pk=job_id)
    return None


def this_attempt(job: Job) -> QuerySet[Job]:
    """Empty once the job has ended or its claim has been taken away."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, claim=job.claim)


def take_over(job: Job) -> bool:
    """Take the claim away, so that its holder writes no more and its rows can be removed."""
    new_claim = uuid.uuid4()
    if taken := this_attempt(job).update(claim=new_claim):
        job.claim = new_claim
    return bool(taken)


def revoke_all(project: Project) -> None:
    """When this returns, none of the project's jobs writes again."""
    active = project.jobs.filter(state__in=Job.ACTIVE)
    active.update(state=Job.State.CANCELLED, claim=None, finished=timezone.now())


def finish(job: Job, state: Job.State, **outcome: Any) -> None:
    if this_attempt(job).update(state=state, finished=timezone.now(), **storable(outcome)):
        asks = not outcome.get("result", {}).keys().isdisjoint(["question", "preview"])
        _close(job, keep_uploads=asks or (state != Job.State.DONE and _was_previewed(job)))


def cancel(job: Job) -> None:
    if Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(
        state=Job.State.CANCELLED, finished=timezone.now()
    ):
        _close(job, keep_uploads=_was_previewed(job))
    else:
        Job.objects.filter(pk=job.pk, state=Job.State.RUNNING).update(cancel_asked=True)


def previews(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state=Job.State.DONE, result__has_key="preview")


def _was_previewed(job: Job) -> bool:
    """Then its uploads are kept for another try."""
    return job.files in previews(job.project).values_list("files", flat=True)


def remove_uploads(job: Job) -> None:
    if job.files and not job.by_command:
        remove_folder(job.paths[0].parents[1])


def prune_downloads(job: Job, kept: int) -> None:
    """Leave the files of the latest `kept` jobs of its kind, of which this running job is one."""
    earlier = job.project.jobs.filter(kind=job.kind, by_command=False, state=Job.State.DONE)
    for old in earlier.order_by("-pk")[kept - 1 :]:
        if old.result.pop("download", None):
            old.save(update_fields=["result"])
        remove_folder(old.folder)


def _close(job: Job, keep_uploads: bool) -> None:
    if not keep_uploads:
        remove_uploads(job)
    for job_id in ready().filter(project=job.project_id, in_turn=True).values_list("pk", flat=True):
        send(job_id)


def give_back(job: Job, left: str = "") -> None:
    """Its process is gone. Queue it again, a bounded number of times.

    `left` says what of its work could not be taken back.
    """
    is_cancelled = this_attempt(job).filter(cancel_asked=True).exists()
    if not (is_cancelled or job.by_command or job.attempt >= ATTEMPTS):
        requeue(job)
    elif left:
        finish(job, Job.State.FAILED, error=left)
    elif is_cancelled:
        finish(job, Job.State.CANCELLED)
    elif job.by_command:
        error = _("The command was stopped before it finished. It can be run again.")
        finish(job, Job.State.FAILED, error=error)
    else:
        error = _("The work was cut off %s times. The computer may be short of memory.") % ATTEMPTS
        finish(job, Job.State.FAILED, error=error)


def requeue(job: Job) -> None:
    this_attempt(job).update(
        state=Job.State.QUEUED, claim=None, stage="", share_done=None, stage_ends=None
    )


def silent() -> QuerySet[Job]:
    """Running jobs whose heartbeat has stopped."""
    since = timezone.now() - timedelta(seconds=settings.JOB_SILENCE_SECONDS)
    return Job.objects.filter(state=Job.State.RUNNING, heartbeat__lt=since)
