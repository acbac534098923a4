from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.exchange.archives import restoring
from wordnet_app.exchange.importing import size_of
from wordnet_app.jobs import Result
from wordnet_app.models import Job


@dataclass(frozen=True)
class Params:
    owner: int | None = None  # the key of a user, given to the command
    restored: bool = False  # by an attempt that died before it could say so


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    if not params.restored:
        owner = job.user or User.objects.filter(pk=params.owner or 0).first()
        job.project = restoring.restore(job.project, job.paths[0], owner, job, progress)
    project = job.project
    counts = {
        "size": size_of(project.wordnet),
        "changes": f"{project.changes.count():,}",
    }
    notes = [_("An archive carries no accounts or roles. Invite the team on the Team page.")]
    if not project.corpora.exists():
        notes.append(
            _("The archive held no corpora. Add the text again before making new proposals.")
        )
    return {
        "message": _("Restored %(size)s. Changes in the history: %(changes)s.") % counts,
        "notes": notes,
        "next": [_("Open the project"), project.get_absolute_url()],
    }


def discard(job: Job) -> None:
    restoring.discard(job.project)
