"""A job that could read its file in several ways fails with a question, and keeps its uploads:
nobody should send a gigabyte twice to answer."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.folders import remove_folder
from pipeline.files.questions import Question
from wordnet_app.jobs import lifecycle
from wordnet_app.jobs.kinds import Result
from wordnet_app.models import Job, Project

OPEN_FOR = timedelta(days=7)


def ask(job: Job, question: Question) -> Result:
    """The result that holds the question. Those that nobody has answered in time are dropped."""
    for old in open_questions(job.project).filter(finished__lt=timezone.now() - OPEN_FOR):
        dismiss(old)
    choices = list(question.choices.items())
    return {"question": {"option": question.option, "choices": choices}}


def open_questions(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state=Job.State.FAILED, result__has_key="question")


def answer(job: Job, choice: str) -> Job:
    """Do the job again on the same uploads. A second answer leads to the same new job."""
    with transaction.atomic():
        job = Job.objects.select_for_update().get(pk=job.pk)
        if again := Job.objects.filter(pk=job.result.get("answered_by")).first():
            return again
        question = job.result.get("question", {})
        if choice not in dict(question.get("choices", ())):
            raise InputError(_("That question is no longer open. Upload the file again."))
        again = job.project.jobs.create(
            user=job.user,
            kind=job.kind,
            title=job.title,
            language=job.language,
            files=job.files,
            in_turn=job.in_turn,
            params=job.params | {question["option"]: choice},
        )
        Job.objects.filter(pk=job.pk).update(result={"answered_by": again.pk})
        transaction.on_commit(lambda: lifecycle.send(again.pk))
    return again


def dismiss(job: Job) -> None:
    """Mark a failure as seen, and drop the uploads that its question kept."""
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    dismissed = failed.exclude(result__has_key="answered_by").update(result={"dismissed": True})
    if dismissed and "question" in job.result and job.files:
        remove_folder(job.paths[0].parents[1])
