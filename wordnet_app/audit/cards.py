"""An audit's suspects as four queues and one batch."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from pipeline.audit.suspects import KINDS, Suspect
from pipeline.progress import Progress
from wordnet_app.audit.auditing import last_batch
from wordnet_app.candidates import batches
from wordnet_app.candidates.publishing import publish
from wordnet_app.history.changes import lock
from wordnet_app.models import Batch, BatchItem, Candidate, Job


def batch_for(job: Job, name: str, assignee: str) -> Batch:
    """An audit renews the batch of the last one, unless it is given another's name."""
    project = job.project
    batch = project.batches.filter(name=name).first() if name else last_batch(project)
    if batch is None:
        name = name or batches.numbered_name(project, _("Audit"))
        batch = batches.new_batch(project, name, job.user)
    batch.assignee = batches.reviewer_named(project, assignee) or batch.assignee
    return batch


def show(job: Job, suspects: Sequence[Suspect], batch: Batch, progress: Progress) -> None:
    """An unsaved batch stays so if there is nothing to put in it."""
    project = job.project
    run = project.runs.create(job=job)
    questions = [suspect.question() for suspect in suspects]
    publish(run, questions, progress, kinds=KINDS, batch=batch if questions else None)
    with transaction.atomic():
        lock(project)
        waiting = project.candidates.filter(kind__in=KINDS, state=Candidate.State.WAITING)
        stale = waiting.exclude(run=run)
        items = BatchItem.objects.filter(batch__project=project)
        items.filter(batch=batch.pk or 0, candidate__in=stale).delete()
        stale.exclude(pk__in=items.values("candidate")).update(run=None, position=None)
