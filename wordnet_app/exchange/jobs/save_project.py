from dataclasses import dataclass

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from pipeline.files.folders import remove_folder
from pipeline.progress import Progress
from wordnet_app.exchange.archives.saving import save
from wordnet_app.jobs import Result, prune_downloads
from wordnet_app.models import Job

DOWNLOADS_KEPT = 3


@dataclass(frozen=True)
class Params:
    out: str  # a download's name, or a command's absolute path
    corpora: bool  # whether the text goes in


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    path = job.folder / params.out
    path.parent.mkdir(parents=True, exist_ok=True)
    save(job.project, path, params.corpora, progress)
    size = filesizeformat(path.stat().st_size)
    result: Result = {
        "message": _("Saved %(name)s (%(size)s).") % {"name": path.name, "size": size}
    }
    if not params.corpora and job.project.corpora.exists():
        result["notes"] = [_("The corpora are not in it.")]
    if job.by_command:
        return result
    prune_downloads(job, DOWNLOADS_KEPT)
    return result | {"download": path.name}


def discard(job: Job) -> None:
    remove_folder(job.folder)
