import re
import uuid
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from wordnet_app.models.lexicon import link

LANGUAGE_TAG = re.compile(r"(?=.{,60}$)[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")


def language_tag(typed: str) -> str:
    tag = typed.strip().replace("_", "-")
    if not LANGUAGE_TAG.fullmatch(tag):
        raise InputError(
            _("“%s” is not a language tag. Use a code such as en, nb, om or pt-BR.") % typed
        )
    language, dash, rest = tag.partition("-")
    return language.lower() + dash + rest


class Role(models.IntegerChoices):
    """Each role may do all that the ones below it may."""

    VIEWER = 1, _("viewer")
    REVIEWER = 2, _("reviewer")
    OWNER = 3, _("owner")


class ProjectQuerySet(models.QuerySet["Project"]):
    def whole(self) -> "ProjectQuerySet":
        """Not one that is being restored or erased, whose slug begins with a dot."""
        return self.exclude(slug__startswith=".")

    def open_to(self, user: User) -> "ProjectQuerySet":
        """The user's projects, each with the user's `role` in it."""
        if user.is_superuser:
            return self.whole().annotate(role=models.Value(Role.OWNER.value))  # type: ignore[no-redef]
        return self.filter(memberships__user=user).annotate(role=models.F("memberships__role"))  # type: ignore[no-redef]


class Project(models.Model):
    """One wordnet being grown."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=200)
    language = models.CharField(max_length=60)  # BCP 47
    key = models.UUIDField(default=uuid.uuid4, unique=True)  # names its folder
    created = models.DateTimeField(auto_now_add=True)
    wordnet = link("Wordnet")  # 0 while the project is being made: each points to the other
    pivot = link("Wordnet", null=True)
    # Rises whenever the wordnet or its pivot is altered. Caches are keyed on it.
    revision = models.BigIntegerField(default=0)
    # The one that filled the queue.
    run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    run_settings = models.JSONField(default=dict)  # only those that differ from the defaults
    language_overrides = models.JSONField(default=dict)  # an owner's edits to the language's data
    patterns = models.JSONField(null=True)  # null for the language's own
    # A pretrained model's name or folder.
    encoder = models.TextField(blank=True, default="", db_default="")
    second_opinion_share = models.FloatField(default=0)  # of the words, from 0 to 1
    # Whether strangers may read the wordnet and its releases.
    is_public = models.BooleanField(default=False, db_default=False)

    objects = ProjectQuerySet.as_manager()
    role: int  # set by open_to

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home", args=[self.slug])

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR / "projects" / self.key.hex

    @property
    def hidden_slug(self) -> str:
        """For the project that is being restored in this one's place. No address matches it."""
        return f".{self.key.hex}"

    @property
    def cache_folder(self) -> Path:
        """For what can be computed again."""
        return self.folder / "cache"

    @property
    def own_vectors(self) -> Path:
        """Where the user's own vectors are, if there are any."""
        return self.folder / "own-vectors"

    @property
    def may_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def may_manage(self) -> bool:
        return self.role >= Role.OWNER


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "user"], name="one_role_a_project")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.get_role_display()}"
