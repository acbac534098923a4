from django.utils.translation import gettext as _

from pipeline.formats.base import Reading
from pipeline.progress import Progress
from pipeline.wordnet.borrowing import read_ili_map
from pipeline.wordnet.report import Report
from wordnet_app.exchange.importing import size_of
from wordnet_app.exchange.jobs.import_wordnet import records_of
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.wordnet.pivots import drop_pivot, set_pivot
from wordnet_app.wordnet.storing import remove_unpublished


def run(job: Job, progress: Progress) -> Result:
    """As an import; with the param "ili_map", the last file is one. With "drop", the pivot is removed."""
    if job.params.get("drop"):
        drop_pivot(job.project, job)
        return {"message": _("The pivot and the hypernyms borrowed from it are gone.")}
    paths, report = job.paths, Report()
    ili_of = read_ili_map(paths.pop()) if job.params.get("ili_map") else {}
    reading = Reading(name="pivot", report=report, progress=progress)
    pivot = set_pivot(job.project, records_of(job, paths, reading), ili_of, report, job)
    return {
        "message": _("The pivot is %(label)s: %(size)s.")
        % {"label": pivot.lexicon, "size": size_of(pivot)},
        "notes": report.lines(),
        "next": [_("Back to the project"), job.project.get_absolute_url()],
    }


def discard(job: Job) -> None:
    remove_unpublished(job)
