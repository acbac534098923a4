from datetime import datetime
from pathlib import Path

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class JobQuerySet(models.QuerySet["Job"]):
    def under_way(self, kind: str) -> "JobQuerySet":
        """Queued or running, oldest first."""
        return self.filter(kind=kind, state__in=Job.ACTIVE).order_by("pk")


class Job(models.Model):
    """Long work. This row is the truth; a Celery message only points to it."""

    class State(models.TextChoices):
        QUEUED = "queued", _("waiting")
        RUNNING = "running", _("running")
        DONE = "done", _("done")
        FAILED = "failed", _("failed")
        CANCELLED = "cancelled", _("cancelled")

    ACTIVE = (State.QUEUED, State.RUNNING)

    project = models.ForeignKey("Project", models.CASCADE, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=40)  # in wordnet_app.jobs.kinds
    title = models.TextField()
    language = models.CharField(max_length=35, blank=True)  # of the interface that started it
    params = models.JSONField(default=dict)
    files = models.JSONField(default=list)
    in_turn = models.BooleanField(default=True)  # a project does such jobs one after another
    by_command = models.BooleanField(default=False)  # no worker ever takes it
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    claim = models.UUIDField(null=True, unique=True)  # only the process that has it may write
    cancel_asked = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)
    stage = models.TextField(blank=True)
    share_done = models.FloatField(null=True)  # of the stage
    stage_ends = models.DateTimeField(null=True)  # an estimate
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.project.slug, self.pk])

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def folder(self) -> Path:
        """For its uploads and for what it makes to be downloaded."""
        return self.project.folder / "jobs" / str(self.pk)

    @property
    def paths(self) -> list[Path]:
        """The files to read. An upload's path is relative to the project; a command's is not."""
        return [self.project.folder / name for name in self.files]

    @property
    def seconds_left(self) -> int | None:
        return (
            None if self.stage_ends is None else max(1, _seconds(timezone.now(), self.stage_ends))
        )

    @property
    def seconds_taken(self) -> int:
        return _seconds(self.started or self.created, self.finished or timezone.now())


def _seconds(start: datetime, end: datetime) -> int:
    return round((end - start).total_seconds())


class Run(models.Model):
    """One making of proposals. Its proposals are hidden until its candidates point to it."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="runs")
    created = models.DateTimeField(auto_now_add=True)
    published = models.BooleanField(default=False)
    settings = models.JSONField(default=dict)  # the seed among them
    sources = models.TextField(blank=True)  # a digest of its inputs, to tell when it is outdated
    words = models.JSONField(null=True)  # the user's list, if one was given
    figures = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"run {self.pk}"
