from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import gettext as _

from pipeline.files.folders import remove_folder
from pipeline.progress import Progress
from wordnet_app.exchange import exporting
from wordnet_app.jobs import Result, prune_downloads
from wordnet_app.models import Job

DOWNLOADS_KEPT = 10


@dataclass(frozen=True)
class Params:
    out: str  # a download's name, or a command's path
    format: str = ""
    only: str | None = None  # "extension" or "changes"
    borrowed: bool = False


def run(job: Job, progress: Progress) -> Result:
    params, project = Params(**job.params), job.project
    path = Path(params.out)
    if not job.by_command:
        prune_downloads(job, DOWNLOADS_KEPT)
        job.folder.mkdir(parents=True, exist_ok=True)
        path = job.folder / path.name
    if params.only == "changes":
        report = exporting.export_changes(project, path, progress)
    elif params.only == "extension":
        report = exporting.export_extension(project, path, params.format, progress)
    else:
        report = exporting.export_whole(project, path, params.format, params.borrowed, progress)
    result = {"message": _("Wrote %s.") % path.name, "notes": report.lines()}
    return result if job.by_command else result | {"download": path.name}


def discard(job: Job) -> None:
    remove_folder(job.folder)
