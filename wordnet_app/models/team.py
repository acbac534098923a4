"""Invitations, tokens, comments and second opinions."""

import hashlib
import secrets
from typing import Any, Self

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from wordnet_app.models.project import Role


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Secret(models.Model):
    """Only a digest is kept, so a copy of the database opens nothing."""

    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, **fields: Any) -> str:
        token = secrets.token_hex(20)
        cls(digest=digest_of(token), **fields).save()
        return token

    @classmethod
    def opened_by(cls, token: str) -> models.QuerySet[Self]:
        return cls._default_manager.filter(digest=digest_of(token))


class Invitation(Secret):
    project = models.ForeignKey("Project", models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    name = models.TextField(blank=True)  # whom it is for, to tell the open ones apart
    issuer = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class PasswordReset(Secret):
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    issuer = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.user)


class ApiToken(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.TextField()
    last_used = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name


class PasswordAttempt(models.Model):
    """A password that was wrong, or is being checked. Stored, so that every process counts it."""

    account = models.CharField(max_length=64)  # a digest: people type passwords into the wrong box
    address = models.CharField(max_length=64)
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address


class Comment(models.Model):
    """It belongs to a word, not to a row, so it follows the word from its card to the wordnet."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="comments", db_index=False)
    lemma = models.TextField()
    key = models.TextField()  # normalise(lemma): an accent makes another word
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["project", "key"], name="comment_by_key")]

    def __str__(self) -> str:
        return self.text


class Glimpse(models.Model):
    """Someone has looked up what became of a candidate, and so can give no blind opinion on it."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="glimpses")
    candidate = models.ForeignKey("Candidate", models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.candidate)


class Opinion(models.Model):
    """A second person's answer for a decided word, as in review/opinions/answers.py."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="opinions")
    candidate = models.OneToOneField("Candidate", models.CASCADE, related_name="opinion")
    # The first answer is copied, so that a ruling does not raise the measured agreement.
    first_user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    first = models.TextField()
    second_user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    second = models.TextField()
    made = models.DateTimeField(default=timezone.now)
    disputed = models.BooleanField(default=False)  # until an owner settles it

    def __str__(self) -> str:
        return self.second
