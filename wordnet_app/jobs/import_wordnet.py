import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from pipeline import formats
from pipeline.errors import InputError
from pipeline.formats.base import Reading
from pipeline.progress import Progress
from pipeline.wordnet import catalogue
from pipeline.wordnet.integrity import Repairable
from pipeline.wordnet.records import Record
from pipeline.wordnet.report import Report
from wordnet_app.jobs import Result
from wordnet_app.models import Job, Relation
from wordnet_app.models.lexicon import HYPERNYM_KINDS
from wordnet_app.services.importing import import_records, size_of
from wordnet_app.services.projects import UNDETERMINED
from wordnet_app.services.storing import remove_unpublished


def run(job: Job, progress: Progress) -> Result:
    """Reads the job's files, or the wordnet that "catalogue" names. Further params: "columns" and "repair"."""
    project, report = job.project, Report()
    if not project.wordnets.filter(job=job, published=True).exists():  # else an earlier attempt got that far
        project.language = job.params.get("language") or project.language  # saved only if the import succeeds
        language = "" if project.language == UNDETERMINED else project.language
        reading = Reading(language, project.wordnet.lexicon.uid, job.params.get("columns"), report, progress)
        import_records(project, records_of(job, job.paths, reading), report, job)
    relations = Relation.objects.of(project.wordnet_id)
    if outside := relations.exclude(outside="").count():
        report.add(_("Relations that point outside the file, kept and listed by the checks"), count=outside)
    step = [_("Add text"), f"{project.get_absolute_url()}corpora/"]
    if not relations.filter(kind__in=HYPERNYM_KINDS).exists():
        report.note(_("The wordnet has no hierarchy. Set a pivot wordnet to borrow one."))
        step = [_("Set a pivot"), f"{project.get_absolute_url()}import/pivot/"]
    message = _("Imported %(label)s: %(size)s.") % {"label": project.wordnet.lexicon, "size": size_of(project.wordnet)}
    return {"message": message, "notes": report.lines(), "next": step}


def records_of(job: Job, paths: list[Path], reading: Reading) -> Iterator[Record]:
    with tempfile.TemporaryDirectory() as folder:
        if name := job.params.get("catalogue"):
            paths = [catalogue.download(catalogue.look_up(name, settings.CATALOGUE), Path(folder), reading.progress)]
        try:
            yield from formats.read_sound(paths, reading, job.params.get("repair", False))
        except Repairable as error:
            way = "--repair" if job.by_command else _("“Repair faults” ticked")
            advice = _("Correct the file, or import it with %s to have these mended and reported.") % way
            raise InputError(f"{error}\n{advice}") from error


def discard(job: Job) -> None:
    remove_unpublished(job)
