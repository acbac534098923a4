from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.formats.base import Reading
from pipeline.progress import Progress
from pipeline.wordnet.borrowing import read_ili_map
from pipeline.wordnet.report import Report
from wordnet_app.exchange.importing import size_of
from wordnet_app.exchange.jobs.import_wordnet import records_of
from wordnet_app.jobs import Result
from wordnet_app.models import Job, Project, Synset, Wordnet
from wordnet_app.sources import translations
from wordnet_app.wordnet import pivots
from wordnet_app.wordnet.storing import remove, remove_unpublished


@dataclass(frozen=True)
class Params:
    catalogue: str | None = None
    repair: bool = False
    # The last file is an ILI map.
    ili_map: bool = False
    # Only say what would follow. The pivot is kept for a later job, which names it as `previewed`.
    preview: bool = False
    previewed: int | None = None
    drop: bool = False


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    project = job.project
    if params.drop:
        pivots.drop_pivot(project, job.user)
        message = _(
            "The pivot and the hypernyms borrowed from it are gone. Each synset keeps its link."
        )
        return {"message": message}

    report = Report()
    pivot = _pivot(job, params, report, progress)
    named = {"label": pivot.lexicon, "size": size_of(pivot)}
    progress(_("Linking the wordnet to the pivot"))
    if params.preview:
        pivots.preview(project, pivot, report)
        if job.by_command:
            remove(pivot)
        message = _("Nothing has changed. With %(label)s (%(size)s) as the pivot:") % named
        return {"message": message, "notes": report.lines()}
    earlier_language = translations.language_read(project)
    pivots.switch(project, pivot, report, job.user)
    translations.follow_pivot(project, earlier_language, report)
    return {
        "message": _("The pivot is %(label)s: %(size)s.") % named,
        "notes": report.lines(),
        "next": _next_step(project),
    }


def _next_step(project: Project) -> list[str]:
    if translations.dictionaries_of(project).exists():
        return [_("Choose concepts to work on"), reverse("concepts", args=[project.slug])]
    if Synset.objects.of(project.wordnet_id).exists():
        return [_("Back to the project"), project.get_absolute_url()]
    return [_("Add a dictionary"), reverse("translations", args=[project.slug])]


def _pivot(job: Job, params: Params, report: Report, progress: Progress) -> Wordnet:
    if params.previewed:
        if pivot := pivots.previewed(job.project).filter(pk=params.previewed).first():
            return pivot
        raise InputError(_("That pivot has been taken or given up already."))
    for stale in pivots.previewed(job.project):
        remove(stale)
    paths = job.paths
    ili_of = read_ili_map(paths.pop()) if params.ili_map else {}
    reading = Reading(name="pivot", report=report, progress=progress)
    return pivots.read_pivot(job.project, records_of(job, paths, reading), ili_of, report, job)


def discard(job: Job) -> None:
    remove_unpublished(job)
    translations.remove_unfinished(job.project)
