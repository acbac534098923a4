from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from pipeline.targets import Target
from wordnet_app.models.lexicon import link

FAINT, LIKELY = 0.05, 0.5
# The two kinds of candidate that a run of proposals makes. All are in review/kinds.
WORD, UNPLACED_SYNSET = "word", "unplaced"
CONCEPT = "concept"


class RelationKind(models.TextChoices):
    """The relations that place a word: what the target is to it, labelled as it reads."""

    HYPERNYM = "hypernym", _("a kind of")
    INSTANCE_HYPERNYM = "instance_hypernym", _("an instance of")
    SYNONYM = "synonym", _("the same as")
    HYPONYM = "hyponym", _("broader than")


RELATION_LABELS = dict(RelationKind.choices)


def relation_label(relation: str) -> str:
    return str(RELATION_LABELS.get(relation, relation.replace("_", " ")))


class Operation(models.TextChoices):
    ADD = "add", _("add")
    REMOVE = "remove", _("remove")
    REPLACE = "replace", _("replace")


class Answer(models.Model):
    """What a proposal and a decision share: something to do, by a relation, with a target."""

    operation = models.CharField(
        max_length=10, choices=Operation, default=Operation.ADD, db_default=Operation.ADD
    )
    # Any of WN-LMF's, "synonym", or one that a kind of candidate adds, such as "gloss".
    relation = models.CharField(max_length=40, blank=True)
    # A Target, as text.
    target = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def aim(self) -> Target:
        return Target.parse(self.target)

    def get_relation_display(self) -> str:
        return relation_label(self.relation)


class Candidate(models.Model):
    """What a card asks about. It outlives runs."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")
        DEFERRED = "deferred", _("deferred")
        PLACED = "placed", _("placed")
        UNPLACED = "unplaced", _("nothing fits")
        JUNK = "junk", _("not a word")
        GONE = "gone", _("no longer there")

    # A new run replaces the proposals of these, and leaves the others alone.
    OPEN = (State.WAITING, State.DEFERRED)
    DECIDED = (State.PLACED, State.UNPLACED, State.JUNK)

    project = models.ForeignKey(
        "Project", models.CASCADE, related_name="candidates", db_index=False
    )
    kind = models.CharField(max_length=20, default=WORD, db_default=WORD)
    # The subject: see pipeline.questions. One that is no word is headed by its synset's first.
    lemma = models.TextField()
    key = models.TextField()  # search_key(lemma)
    pos = models.CharField(max_length=1)
    sense = models.TextField(blank=True, default="", db_default="")
    synset = link("Synset", "candidates", null=True)
    other = link("Synset", null=True)
    concept = models.TextField(blank=True, default="", db_default="")
    gloss = models.TextField(blank=True)
    detail = models.JSONField(default=dict)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    note = models.TextField(blank=True)
    skipped = models.DateTimeField(null=True)
    # Who has its card.
    holder = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    held_until = models.DateTimeField(null=True)

    # From the run that last proposed for it. One that is in no queue has no run or position.
    run = link("Run", "candidates", null=True, indexed=False)
    position = models.IntegerField(null=True)
    confidence = models.FloatField(null=True)  # of its first place
    frequency = models.BigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "state", "kind", "position", "confidence", "frequency"],
                name="candidate_queue",
            ),
            # Every verdict's answer counts these.
            models.Index(
                fields=["project", "kind"],
                name="candidates_waiting",
                condition=models.Q(state="waiting", position__isnull=False),
            ),
            models.Index(fields=["project", "position"], name="candidate_by_position"),
            models.Index(fields=["project", "key"], name="candidate_by_key"),
            models.Index(
                fields=["project", "concept"],
                name="candidate_by_concept",
                condition=~models.Q(concept=""),
            ),
        ]

    def __str__(self) -> str:
        return self.lemma


class Batch(models.Model):
    """Some candidates under a name, perhaps given to a person. A candidate may be in several."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="batches")
    name = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    maker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The word list that it was made from, if any, as in Run.words.
    words = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.name


class BatchItem(models.Model):
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items", db_index=False)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="batch_items")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch", "candidate"], name="once_in_a_batch")
        ]

    def __str__(self) -> str:
        return str(self.candidate)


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


class Proposal(Answer):
    # No index may begin with the run alone: nearly all rows share it, and SQLite would search it
    # for every word.
    run = link("Run", "proposals", indexed=False)
    candidate = link("Candidate", "proposals", indexed=False)
    position = models.SmallIntegerField()  # on the card, from 1
    # Among the word's places of this relation, from 1.
    rank = models.SmallIntegerField(db_default=1)
    # The target's row, in the wordnet or its pivot.
    synset = link("Synset", "proposals", null=True, indexed=False)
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
            # All that grouping reads.
            models.Index(
                fields=["run", "target", "candidate", "confidence", "relation", "rank", "id"],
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
