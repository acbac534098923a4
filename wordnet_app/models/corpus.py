import uuid
from pathlib import Path

from django.db import models


class Corpus(models.Model):
    """Uploaded text. Its row is written once its folder is complete."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="corpora")
    name = models.TextField()
    key = models.UUIDField(default=uuid.uuid4)  # names its folder
    created = models.DateTimeField(auto_now_add=True)
    tokens = models.BigIntegerField(default=0)
    types = models.BigIntegerField(default=0)
    fingerprint = models.CharField(max_length=64, default="")  # the same for the same text
    details = models.JSONField(default=dict)  # the rest of pipeline.text.store.Summary

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return self.project.folder / "corpora" / self.key.hex
