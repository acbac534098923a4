from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from wordnet_app.models.lexicon import link

FAINT, LIKELY = 0.05, 0.5


class RelationKind(models.TextChoices):
    """What the target is to the word, labelled as the word reads before it."""

    HYPERNYM = "hypernym", _("a kind of")
    INSTANCE_HYPERNYM = "instance_hypernym", _("an instance of")
    SYNONYM = "synonym", _("the same as")
    HYPONYM = "hyponym", _("broader than")


class Candidate(models.Model):
    """What is to be placed: a new word, or an existing synset that has no hypernym. It outlives runs."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")
        DEFERRED = "deferred", _("deferred")
        PLACED = "placed", _("placed")
        UNPLACED = "unplaced", _("nothing fits")
        JUNK = "junk", _("not a word")

    OPEN = (
        State.WAITING,
        State.DEFERRED,
    )  # a new run replaces the proposals of these, and leaves the others alone

    project = models.ForeignKey(
        "Project", models.CASCADE, related_name="candidates", db_index=False
    )
    lemma = models.TextField()
    key = models.TextField()  # search_key(lemma)
    pos = models.CharField(max_length=1)
    gloss = models.TextField(blank=True)
    synset = link("Synset", "candidates", null=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    note = models.TextField(blank=True)
    skipped = models.DateTimeField(null=True)
    holder = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+"
    )  # who has its card
    held_until = models.DateTimeField(null=True)
    # From the run that last proposed for it. An open candidate that the latest run left out has no run or position.
    run = link("Run", "candidates", null=True, indexed=False)
    position = models.IntegerField(null=True)  # in the queue
    confidence = models.FloatField(null=True)  # of its first place
    frequency = models.BigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "state", "position", "confidence", "frequency"],
                name="candidate_queue",
            ),
            models.Index(fields=["project", "position"], name="candidate_by_position"),
            models.Index(fields=["project", "key"], name="candidate_by_key"),
        ]

    def __str__(self) -> str:
        return self.lemma


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def current(self) -> "ProposalQuerySet":
        """Neither replaced by a later run nor part of one that is still being stored."""
        return self.filter(run=models.F("candidate__run"))

    def undecided(self) -> "ProposalQuerySet":
        """Those still to be offered. Runs know nothing of this, so none can revive a rejection."""
        from wordnet_app.models.decision import Decision

        same = {name: models.OuterRef(name) for name in ("candidate", "relation", "target")}
        return self.current().filter(
            ~models.Exists(Decision.objects.filter(**same)), candidate__state__in=Candidate.OPEN
        )


class Proposal(models.Model):
    # No index may begin with the run alone: nearly all rows share it, and SQLite would search it for every word.
    run = link("Run", "proposals", indexed=False)
    candidate = link("Candidate", "proposals", indexed=False)
    position = models.SmallIntegerField()  # on the card, from 1
    rank = models.SmallIntegerField(
        db_default=1
    )  # among the word's places of this relation, from 1
    relation = models.CharField(max_length=20, choices=RelationKind)
    target = models.TextField()  # a synset's id, pivot:ID or new:LEMMA
    synset = link(
        "Synset", "proposals", null=True, indexed=False
    )  # the target's row, in the wordnet or its pivot
    confidence = models.FloatField()
    calibrated = models.BooleanField(default=True)  # else a raw score, never shown as a percentage
    reasons = models.JSONField(default=list)  # [kind, [words]] pairs
    pattern = models.TextField(blank=True)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["candidate", "relation", "confidence"], name="proposal_by_candidate"
            ),
            models.Index(fields=["synset", "-confidence"], name="proposal_by_synset"),
            models.Index(
                fields=[
                    "run",
                    "target",
                    "candidate",
                    "confidence",
                    "relation",
                    "rank",
                    "id",
                ],  # all that grouping reads
                name="likeliest_hypernyms",
                condition=models.Q(relation="hypernym", rank=1),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.relation} {self.target}"

    @property
    def is_faint(self) -> bool:
        return self.calibrated and self.confidence < FAINT

    @property
    def is_likely(self) -> bool:
        return self.calibrated and self.confidence >= LIKELY
