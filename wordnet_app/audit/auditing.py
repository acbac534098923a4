"""Starting an audit, and what the last one left."""

from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from pipeline.audit.suspects import KINDS as SUSPECT_KINDS
from pipeline.errors import InputError
from wordnet_app.candidates import batches
from wordnet_app.history.changes import lock
from wordnet_app.jobs import lifecycle
from wordnet_app.models import Batch, Candidate, Job, Project
from wordnet_app.review.kinds import KINDS, Kind
from wordnet_app.wordnet.loading import holds_words

JOB = "audit_wordnet"
State = Candidate.State


class KindTally(NamedTuple):
    """One kind's cards."""

    kind: Kind
    waiting: int
    mended: int
    dismissed: int


def params_for(project: Project, batch: str = "", assignee: str = "") -> dict[str, Any]:
    """The job's. What it would refuse after minutes of work is refused now."""
    if not holds_words(project):
        raise InputError(_("There is no wordnet to audit. Import one first."))
    batches.reviewer_named(project, assignee)
    return {"batch": batch and batches.clean_name(batch), "assignee": assignee}


def start_audit(project: Project, user: User, batch: str = "", assignee: str = "") -> Job:
    """Or gives the one that is under way, if it is to the same end."""
    params = params_for(project, batch, assignee)
    with transaction.atomic():
        lock(project)
        job = running_audit(project)
        if job and job.params != params:
            raise InputError(_("Another audit is under way. Let it finish, or cancel it."))
        return job or lifecycle.start(project, user, JOB, _("Auditing the wordnet"), **params)


def running_audit(project: Project) -> Job | None:
    active = project.jobs.under_way(JOB)
    return active.exclude(pk__in=lifecycle.silent()).first()


def last_audit(project: Project) -> Job | None:
    return project.jobs.filter(kind=JOB, state=Job.State.DONE).order_by("pk").last()


def last_batch(project: Project) -> Batch | None:
    """The one that an audit last filled, whatever it is called by now."""
    job = last_audit(project)
    return project.batches.filter(pk=job.result.get("batch")).first() if job else None


def tallies(project: Project) -> list[KindTally]:
    """Of the kinds that have had any card."""
    cards = project.candidates.filter(kind__in=SUSPECT_KINDS)
    cards = cards.exclude(state=State.WAITING, position=None)
    rows = cards.values_list("kind", "state").annotate(Count("pk"))
    counts = {(kind, state): count for kind, state, count in rows}
    found = []
    for kind in SUSPECT_KINDS:
        states = State.WAITING, State.PLACED, State.UNPLACED
        if any(numbers := [counts.get((kind, state), 0) for state in states]):
            found.append(KindTally(KINDS[kind], *numbers))
    return found
