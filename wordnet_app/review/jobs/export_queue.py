from dataclasses import dataclass
from typing import Any

from django.utils.translation import ngettext

from pipeline.files.folders import remove_folder
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.review.selection import Selection
from wordnet_app.review.sheet_out import write_sheet


@dataclass(frozen=True)
class Params:
    name: str  # of the download
    filters: dict[str, Any]  # of a Selection
    most: int | None  # cards


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    job.folder.mkdir(parents=True, exist_ok=True)
    selection = Selection(job.project, **params.filters)
    words = write_sheet(selection, params.most, job.folder / params.name, progress)
    message = (
        ngettext("The sheet holds %s word.", "The sheet holds %s words.", words) % f"{words:,}"
    )
    return {"message": message, "download": params.name}


def discard(job: Job) -> None:
    remove_folder(job.folder)
