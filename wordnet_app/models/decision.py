from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wordnet_app.models.lexicon import link
from wordnet_app.models.proposal import Answer


class Decision(Answer):
    """What a person did with a candidate. It may match no proposal.

    The relation and the target are empty for a top synset and for "nothing fits". Undoing its
    change removes it.
    """

    class Verdict(models.TextChoices):
        ACCEPT = "accept", _("accepted")
        REJECT = "reject", _("rejected")
        JUNK = "junk", _("not a word")

    class Junk(models.TextChoices):
        TYPO = "typo", _("a typo")
        NAME = "name", _("a name")
        FOREIGN = "foreign", _("a foreign word")
        FUNCTION = "function", _("a function word")
        COMPOSITIONAL = "compositional", _("compositional")
        RARE = "rare", _("too rare")
        FORM = "form", _("a form of another word")

    project = models.ForeignKey("Project", models.CASCADE, related_name="decisions", db_index=False)
    candidate = models.ForeignKey("Candidate", models.CASCADE, related_name="decisions")
    change = models.ForeignKey("Change", models.CASCADE, related_name="decisions")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=10, choices=Verdict)
    synset = link("Synset", "decisions", null=True)  # the one that an accepted word is in
    # As corrected; the candidate keeps the corpus's spelling.
    lemma = models.TextField(blank=True, default="")
    junk = models.CharField(max_length=20, choices=Junk, blank=True, default="")
    # As typed, so that a second import can tell a correction from a repetition.
    gloss = models.TextField(blank=True, default="", db_default="")
    example = models.TextField(blank=True, default="", db_default="")
    in_bulk = models.BooleanField(default=False)  # then it teaches the model nothing
    # Copied from the proposal, if there was one, since a later run removes that.
    confidence = models.FloatField(null=True)
    calibrated = models.BooleanField(default=False)
    pattern = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["project", "made"], name="decision_by_time")]

    def __str__(self) -> str:
        return f"{self.verdict} {self.relation} {self.target}"
