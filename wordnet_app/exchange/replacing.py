"""Putting another wordnet in the place of one that was imported by mistake."""

from django.db.models import Q
from django.utils.translation import ngettext

from pipeline.errors import InputError
from wordnet_app.db import bulk
from wordnet_app.models import Candidate, Project, Proposal, Synset
from wordnet_app.wordnet.baseline import Baseline


def check_replaceable(project: Project) -> None:
    """Nobody's work may go with it."""
    if edits := Baseline(project.wordnet).standing:
        message = ngettext(
            "The wordnet was not replaced, since that would lose %s change made to it here. "
            "Undo it in the history first, or import into a new project.",
            "The wordnet was not replaced, since that would lose %s changes made to it here. "
            "Undo them in the history first, or import into a new project.",
            edits,
        )
        raise InputError(message % f"{edits:,}")


def empty_queues(project: Project) -> None:
    """Every proposal was made for the old wordnet. Verdicts on words themselves still hold."""
    synsets = Synset.objects.of(project.wordnet_id)
    about_synsets = project.candidates.filter(Q(synset__in=synsets) | Q(other__in=synsets))
    about_synsets.update(synset=None, other=None, state=Candidate.State.GONE)
    project.candidates.update(run=None, position=None, confidence=None)
    project.decisions.filter(synset__in=synsets).update(synset=None)
    Project.objects.filter(pk=project.pk).update(run=None)


def remove_proposals(project: Project) -> None:
    """Those that `empty_queues` has hidden."""
    hidden = Proposal.objects.filter(candidate__project=project, candidate__run=None)
    bulk.delete(hidden.filter(run__published=True))
