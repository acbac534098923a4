from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress
from wordnet_app.candidates import batches
from wordnet_app.candidates.publishing import publish, withdraw_unpublished
from wordnet_app.concepts.choosing import THE_WHOLE_PIVOT, Scope, concepts_in, name_of
from wordnet_app.concepts.coverage import Coverage
from wordnet_app.concepts.inventory import COMMONEST
from wordnet_app.concepts.questions import questions_for
from wordnet_app.jobs import Result
from wordnet_app.models import Batch, Candidate, Job
from wordnet_app.models.proposal import CONCEPT
from wordnet_app.wordnet import pivots


@dataclass(frozen=True)
class Params(Scope):
    most: int = COMMONEST
    # Rank again the cards that are open, in place of choosing concepts.
    renews: bool = False


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    project = job.project
    if params.renews:
        return _renew(job, progress)
    progress(_("Choosing the concepts"))
    concepts = concepts_in(project, params)
    missing = list(filter(Coverage(project).lacks, concepts))
    if not missing:
        raise InputError(_("Each of those concepts has a word already, or is marked as a gap."))
    questions = questions_for(project, missing[: params.most], progress)
    made = project.runs.create(job=job)
    batch = _batch_for(job, params) if len(concepts) > 1 else None
    publish(made, questions, progress, batch=batch)

    waiting = made.candidates.filter(state=Candidate.State.WAITING)
    counts = {
        "cards": f"{waiting.count():,}",
        "worded": f"{waiting.exclude(confidence=None).count():,}",
    }
    notes = []
    if set_aside := len(questions) - waiting.count():
        earlier = _("%s more were deferred or found no word earlier. They are under Candidates.")
        notes.append(earlier % f"{set_aside:,}")
    if len(missing) > params.most:
        rest = _("These are the commonest. Ask again for the other %s when they are done.")
        notes.append(rest % f"{len(missing) - params.most:,}")
    if not pivots.has_ilis(project.pivot_id or 0):
        notes.append(pivots.lack_of_ilis())
    query = {"kind": CONCEPT, "batch": batch.pk} if batch else {"kind": CONCEPT}
    review = reverse("review", args=[project.slug], query=query)
    return {
        "message": _("%(cards)s concepts are waiting, %(worded)s of them with words.") % counts,
        "notes": notes,
        "next": [_("Review the concepts"), review],
        "run": made.pk,
    }


def _renew(job: Job, progress: Progress) -> Result:
    project = job.project
    cards = project.candidates.filter(kind=CONCEPT, state__in=Candidate.OPEN)
    ids = set(cards.exclude(position=None).values_list("concept", flat=True))
    concepts = [one for one in concepts_in(project, Scope(THE_WHOLE_PIVOT)) if one.names.id in ids]
    questions = questions_for(project, concepts, progress)
    publish(project.runs.create(job=job), questions, progress)
    return {"message": _("Concept cards ranked again: %s.") % f"{len(questions):,}"}


def _batch_for(job: Job, scope: Scope) -> Batch:
    """Asking again for the same concepts renews their batch."""
    name = name_of(job.project, scope)[: batches.NAME_CHARACTERS].strip()
    earlier = job.project.batches.filter(name=name).first()
    return earlier or batches.new_batch(job.project, name, job.user)


def discard(job: Job) -> None:
    withdraw_unpublished(job)
