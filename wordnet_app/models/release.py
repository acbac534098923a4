import re
from pathlib import Path

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.errors import InputError

# These go into addresses and the names of files, on any system.
VERSION = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,38}[A-Za-z0-9])?")
FILE_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,120}")


class ReleaseQuerySet(models.QuerySet["Release"]):
    def standing(self) -> "ReleaseQuerySet":
        """Those that have not been withdrawn, newest first."""
        return self.filter(withdrawn=False).order_by("-pk")


class Release(models.Model):
    """A frozen version of the wordnet. All but its user and its job is fit for strangers."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="releases")
    version = models.CharField(max_length=40)
    key = models.UUIDField()  # names its folder
    made = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="+")
    authors = models.JSONField(default=list)  # as the owner typed them, for the citation
    files = models.JSONField(default=list)  # name, size, sha256 and what; WN-LMF is the first
    statistics = models.JSONField(default=list)  # for each part of speech, then the total
    warnings = models.JSONField(default=list)  # of the checks: code, title and count
    changelog = models.JSONField(default=dict)  # its paragraphs, and its first entries
    # Its files are gone. Its version stays taken, since someone may have them.
    withdrawn = models.BooleanField(default=False)

    objects = ReleaseQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "version"], name="one_release_a_version")
        ]

    def __str__(self) -> str:
        return self.version

    @property
    def identifier(self) -> str:
        """In its WN-LMF file, so that an update knows a copy of it."""
        return self.key.urn

    @property
    def folder(self) -> Path:
        return self.project.folder / "releases" / self.key.hex

    @property
    def paths(self) -> dict[str, Path]:
        """By name. A restored row may say anything, so only a plain name counts."""
        names = [file["name"] for file in self.files]
        return {name: self.folder / name for name in names if FILE_NAME.fullmatch(name)}

    def wordnet_file(self) -> Path:
        self.check_files()
        return next(iter(self.paths.values()))

    def check_files(self) -> None:
        if not self.paths or not all(path.is_file() for path in self.paths.values()):
            message = _("The files of release %s are missing. Put them back, or withdraw it.")
            raise InputError(message % self.version)
