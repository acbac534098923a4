"""A job that needs a person's word ends, and keeps its uploads: nobody sends a gigabyte twice.

If it could read its file in several ways, it fails with a "question". If it has shown what it
would do, its result has a "preview".
"""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.questions import Ambiguity
from wordnet_app.jobs import lifecycle
from wordnet_app.jobs.kinds import Result
from wordnet_app.models import Job, Project

OPEN_FOR = timedelta(days=7)


def ask(question: Ambiguity) -> Result:
    choices = list(question.choices.items())
    return {"question": {"option": question.option, "choices": choices}}


def drop_unanswered(project: Project) -> None:
    too_old = Q(finished__lt=timezone.now() - OPEN_FOR)
    for job in open_questions(project).filter(too_old):
        dismiss(job)
    for job in lifecycle.previews(project).filter(too_old):
        if kept_files(job) and not _at_work_on_uploads(job):
            lifecycle.remove_uploads(job)


def kept_files(job: Job) -> list[Path]:
    """None once a later job has taken them."""
    return [path for path in job.paths if path.exists() and not job.by_command]


def go_on(job: Job, user: User | None, title: str, **params: Any) -> Job:
    """Do the job again on the same uploads, with these params changed. Asking twice starts one."""
    with transaction.atomic():
        Job.objects.select_for_update().get(pk=job.pk)
        return _at_work_on_uploads(job) or lifecycle.queue(
            job.project, user, job.kind, title, job.files, job.in_turn, job.params | params
        )


def _at_work_on_uploads(job: Job) -> Job | None:
    active = job.project.jobs.filter(kind=job.kind, state__in=Job.ACTIVE)
    return next((other for other in active if other.files == job.files), None)


def open_questions(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state=Job.State.FAILED, result__has_key="question")


def answer(job: Job, choice: str) -> Job:
    """A second answer leads to the same new job."""
    with transaction.atomic():
        job = Job.objects.select_for_update().get(pk=job.pk)
        if again := Job.objects.filter(pk=job.result.get("answered_by")).first():
            return again
        question = job.result.get("question", {})
        if choice not in dict(question.get("choices", ())):
            raise InputError(_("That question is no longer open. Upload the file again."))
        again = go_on(job, job.user, job.title, **{question["option"]: choice})
        Job.objects.filter(pk=job.pk).update(result={"answered_by": again.pk})
    return again


def dismiss(job: Job) -> None:
    """Mark a failure as seen, and drop the uploads that its question kept."""
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    dismissed = failed.exclude(result__has_key="answered_by").update(result={"dismissed": True})
    if dismissed and "question" in job.result:
        lifecycle.remove_uploads(job)
