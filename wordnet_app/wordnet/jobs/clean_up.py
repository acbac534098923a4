from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.history.reverting import revert
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.wordnet.cleaning import clean_up
from wordnet_app.wordnet.health import examine


def run(job: Job, progress: Progress) -> Result:
    """Params: "step" and its "previewed" digest; or "undo", a change's key. Either may touch half of a wordnet."""
    project, params = job.project, job.params
    made = project.changes.filter(
        action__in=["wordnet:clean", "change:revert"], user=job.user, made__gte=job.created
    )
    if not (change := job.attempt > 1 and made.first()):  # else an earlier attempt got that far
        if "undo" in params:
            progress("Undoing")
            change = revert(project.changes.get(pk=params["undo"]), job.user)
        else:
            change = clean_up(project, job.user, params["step"], params["previewed"], progress)
    examine(project, progress)
    return {
        "message": _("Undone.")
        if "undo" in params
        else _("Done. The health page and the history can undo it."),
        "notes": change.evidence.get("changes", []),
        "next": [_("Back to the health page"), reverse("health", args=[project.slug])],
    }
