from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.pairs import write_pairs
from wordnet_app.proposals.patterns import grammar_of


@dataclass(frozen=True)
class Params:
    out: str  # a download's name or a command's path
    filtered: bool


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    if not any(pattern.on for pattern in grammar_of(job.project).patterns):
        raise InputError(
            _("The project has no patterns. Write or discover some on its Patterns page.")
        )
    path = Path(params.out)
    if not job.by_command:
        job.folder.mkdir(parents=True, exist_ok=True)
        path = job.folder / path.name
    count = write_pairs(job.project, path, params.filtered, progress)
    result = {
        "message": _("Wrote %(count)s pairs to %(name)s.")
        % {"count": f"{count:,}", "name": path.name}
    }
    return result if job.by_command else result | {"download": path.name}
