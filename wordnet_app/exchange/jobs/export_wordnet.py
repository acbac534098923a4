import shutil
from pathlib import Path

from django.utils.translation import gettext as _

from pipeline.progress import Progress
from wordnet_app.exchange import exporting
from wordnet_app.jobs import Result
from wordnet_app.models import Job

DOWNLOADS_KEPT = 10


def run(job: Job, progress: Progress) -> Result:
    """Params: "out", a download's name or a command's path; "only": "extension" or "changes"; "format"; "borrowed"."""
    params, project = job.params, job.project
    path = Path(params["out"])
    if not job.by_command:
        for old in project.jobs.filter(kind=job.kind, by_command=False).order_by("-pk")[
            DOWNLOADS_KEPT:
        ]:
            if not old.active:
                discard(old)
        job.folder.mkdir(parents=True, exist_ok=True)
        path = job.folder / path.name
    if params.get("only") == "changes":
        report = exporting.export_changes(project, path, progress)
    elif params.get("only") == "extension":
        report = exporting.export_extension(project, path, params.get("format", ""), progress)
    else:
        report = exporting.export_whole(
            project, path, params.get("format", ""), params.get("borrowed", False), progress
        )
    result = {"message": _("Wrote %s.") % path.name, "notes": report.lines()}
    return result if job.by_command else result | {"download": path.name}


def discard(job: Job) -> None:
    shutil.rmtree(job.folder, ignore_errors=True)
