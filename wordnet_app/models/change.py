from typing import Any

from django.contrib.auth.models import User
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from wordnet_app.models.project import Role

UPDATING = "wordnet:update"  # the action


class ChangeQuerySet(models.QuerySet["Change"]):
    def standing(self) -> "ChangeQuerySet":
        """The acts that still have an effect: neither reverted nor a revert."""
        return self.filter(reverts=None, reverted_by=None, part_of=None)


class Change(models.Model):
    """One entry of the append-only log: an edit or a decision, with all it takes to reverse it."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="changes")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=40)  # noun:verb
    summary = models.TextField()
    evidence = models.JSONField(default=dict)
    words = models.TextField(
        blank=True
    )  # the search keys of the words concerned, each between line ends
    edits_wordnet = models.BooleanField(default=False)  # a rejection does not
    steps = models.JSONField(
        default=list, encoder=DjangoJSONEncoder
    )  # [model, key, fields before, fields after]
    # In the version of an export. Two projects restored from one archive count their edits alike.
    stamp = models.CharField(max_length=8, blank=True, default="", db_default="")
    synsets_gained = models.IntegerField(default=0)  # less those lost
    senses_gained = models.IntegerField(default=0)
    reverts = models.OneToOneField("self", models.CASCADE, null=True, related_name="reverted_by")
    # A long act is written in parts. One stands for all in the history, and is undone with them.
    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")

    objects = ChangeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "made", "synsets_gained", "senses_gained"], name="change_by_time"
            ),
        ]

    def __str__(self) -> str:
        return self.summary

    @property
    def role_to_undo(self) -> Role:
        """What only an owner may do, only an owner may undo."""
        is_reviewers_work = self.action.startswith(("word:", "words:", "synset:", "entry:"))
        return Role.REVIEWER if is_reviewers_work or self.is_personal else Role.OWNER

    @property
    def is_personal(self) -> bool:
        """No other reviewer may undo it."""
        return self.action == "opinion:give"


class UpdateQuerySet(models.QuerySet["Update"]):
    def standing(self) -> "UpdateQuerySet":
        return self.filter(change__reverted_by=None)

    def acts(self) -> models.QuerySet["Update", Any]:
        """The keys of the changes that stand for them in the history."""
        return self.values_list(Coalesce("change__part_of", "change"), flat=True)


class Update(models.Model):
    """What a change that took a file into the wordnet must remember of it.

    Of an update in parts, it is the last part.
    """

    change = models.OneToOneField(Change, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)  # of the files
    # Of a release, which is the baseline from then on: "lexicon" has its fields, and "rows" lead
    # back to it from the wordnet after the change, as [model, number, fields or null]. Rows are
    # named by their numbers, which an archive keeps. "meanwhile" counts the last edits before it,
    # which others made while it was worked out, and of which the rows know nothing.
    baseline = models.JSONField(null=True)

    objects = UpdateQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.change)
