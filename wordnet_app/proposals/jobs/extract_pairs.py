from pathlib import Path

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.pairs import write_pairs
from wordnet_app.proposals.patterns import grammar_of


def run(job: Job, progress: Progress) -> Result:
    """Params: "out", a download's name or a command's path; "filtered"."""
    if not any(pattern.on for pattern in grammar_of(job.project).patterns):
        raise InputError(
            _("The project has no patterns. Write or discover some on its Patterns page.")
        )
    path = Path(job.params["out"])
    if not job.by_command:
        job.folder.mkdir(parents=True, exist_ok=True)
        path = job.folder / path.name
    count = write_pairs(job.project, path, job.params["filtered"], progress)
    result = {
        "message": _("Wrote %(count)s pairs to %(name)s.")
        % {"count": f"{count:,}", "name": path.name}
    }
    return result if job.by_command else result | {"download": path.name}
