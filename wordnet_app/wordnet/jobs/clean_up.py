from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.history.reverting import revert
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.wordnet.cleaning import clean_up
from wordnet_app.wordnet.health import examine


@dataclass(frozen=True)
class Params:
    """A step to do or a change to undo. Either may touch half of a wordnet."""

    step: str = ""
    previewed: str = ""  # the digest of the step's plan
    undo: int | None = None


def run(job: Job, progress: Progress) -> Result:
    project, params = job.project, Params(**job.params)
    made = project.changes.filter(
        action__in=["wordnet:clean", "change:revert"], user=job.user, made__gte=job.created
    )
    change = made.first() if job.attempt > 1 else None  # an earlier attempt may have got that far
    if not change and params.undo:
        progress(_("Undoing"))
        change = revert(project.changes.get(pk=params.undo), job.user)
    elif not change:
        change = clean_up(project, job.user, params.step, params.previewed, progress)
    examine(project, progress)
    done = _("Done. The health page and the history can undo it.")
    return {
        "message": _("Undone.") if params.undo else done,
        "notes": change.evidence.get("changes", []),
        "next": [_("Back to the health page"), reverse("health", args=[project.slug])],
    }
