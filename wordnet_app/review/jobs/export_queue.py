import shutil

from django.utils.translation import ngettext

from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.review.selection import Selection
from wordnet_app.review.sheet_out import write_sheet


def run(job: Job, progress: Progress) -> Result:
    """Params: "name" of the download, "filters" of a Selection, and the "most" words, if limited."""
    job.folder.mkdir(parents=True, exist_ok=True)
    name, selection = job.params["name"], Selection(job.project, **job.params["filters"])
    words = write_sheet(selection, job.params["most"], job.folder / name, progress)
    message = (
        ngettext("The sheet holds %s word.", "The sheet holds %s words.", words) % f"{words:,}"
    )
    return {"message": message, "download": name}


def discard(job: Job) -> None:
    shutil.rmtree(job.folder, ignore_errors=True)
