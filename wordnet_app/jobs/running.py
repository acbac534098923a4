"""Carry out a claimed job in this process, for a worker's child and for a command alike."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.encodings import reading_as
from pipeline.files.folders import remove_folder
from pipeline.files.questions import Ambiguity
from pipeline.progress import Progress, silent
from wordnet_app.db.fence import ClaimLost, fenced
from wordnet_app.db.planner import refresh_statistics
from wordnet_app.failures import explain
from wordnet_app.jobs import lifecycle, questions
from wordnet_app.jobs.heartbeat import Heartbeat
from wordnet_app.jobs.kinds import Result, module_of
from wordnet_app.jobs.presence import attending
from wordnet_app.models import Job, Project

logger = logging.getLogger(__name__)


def execute(job: Job, echo: Progress = silent) -> None:
    """Afterwards the job holds its state, and its result or error."""
    with _in_language_of(job), attending(job, wait=True), suppress(ClaimLost):
        try:
            result = _run(job, Heartbeat(job, echo))
        except KeyboardInterrupt:
            _abandon(job, Job.State.CANCELLED)
        except Exception as error:
            if isinstance(error, Ambiguity) and not job.by_command:
                _abandon(job, Job.State.FAILED, error.problem, questions.ask(error))
            elif lifecycle.this_attempt(job).exists():
                _abandon(job, Job.State.FAILED, _reason_for(error))
        else:
            lifecycle.finish(job, Job.State.DONE, result=result)
    try:
        job.refresh_from_db()
    except Job.DoesNotExist:
        job.state, job.error = Job.State.CANCELLED, _("This project has been deleted.")
        _remove_late_files(job)


def _in_language_of(job: Job) -> translation.override:
    """Its stages, result and error are stored as text, for the one who started it."""
    return translation.override(job.language or settings.LANGUAGE_CODE)


def _run(job: Job, heartbeat: Heartbeat) -> Result:
    if not lifecycle.this_attempt(job).exists():
        raise ClaimLost
    with heartbeat.beating():
        if job.attempt > 1:
            discard(job)
        questions.drop_unanswered(job.project)
        # Any job may have been given an encoding, and no job's own parameters need name it.
        with fenced(job.claim), reading_as(job.params.pop("encoding", "")):
            result = module_of(job.kind).run(job, heartbeat)
        with suppress(DatabaseError):  # the work is done and published, whatever happens here
            refresh_statistics()
    return result


def _reason_for(error: Exception) -> str:
    if reason := explain(error):
        return reason
    logger.error("A job failed", exc_info=error)
    message = _(
        "This failed through a fault in lexreview, not in your data, and nothing was changed. "
        "The log has details: %s"
    )
    return message % repr(error)


def discard(job: Job) -> str:
    """Remove what the job's attempts have left unpublished. Says what has had to stay, if any."""
    if tidy := getattr(module_of(job.kind), "discard", None):
        try:
            with fenced(job.claim):
                tidy(job)
        except InputError as error:
            return str(error)
    return ""


def _abandon(job: Job, state: Job.State, error: str = "", result: Result | None = None) -> None:
    if lifecycle.this_attempt(job).exists():  # else what is unpublished is a later attempt's
        if left := discard(job):
            state, error = Job.State.FAILED, left
        lifecycle.finish(job, state, error=error, result=result or {})


def _remove_late_files(job: Job) -> None:
    """Those that it wrote after its project was deleted."""
    if not Project.objects.whole().filter(key=job.project.key).exists():
        remove_folder(job.project.folder)


def recover(job: Job) -> None:
    """Deal with a job whose process has gone, if it had not ended first."""
    with _in_language_of(job), attending(job, wait=False) as alone, suppress(ClaimLost):
        if alone and lifecycle.take_over(job):
            lifecycle.give_back(job, left=discard(job))
    _remove_late_files(job)


def recover_silent() -> None:
    for job in lifecycle.silent().select_related("project"):
        recover(job)
