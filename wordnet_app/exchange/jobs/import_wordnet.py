from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline import formats
from pipeline.errors import InputError
from pipeline.files.folders import scratch_folder
from pipeline.files.member import Member
from pipeline.formats.base import Reading
from pipeline.formats.table import preview
from pipeline.progress import Progress
from pipeline.wordnet import catalogue
from pipeline.wordnet.integrity import Repairable
from pipeline.wordnet.records import Record
from pipeline.wordnet.relations import UPWARD
from pipeline.wordnet.report import Report
from wordnet_app.exchange.importing import import_records, size_of
from wordnet_app.jobs import Result
from wordnet_app.models import Job, Project, Relation
from wordnet_app.projects.projects import UNDETERMINED
from wordnet_app.wordnet.storing import remove_unpublished


@dataclass(frozen=True)
class Params:
    catalogue: str | None = None  # the name of a wordnet to fetch, in place of files
    language: str | None = None
    repair: bool = False
    replace: bool = False
    columns: dict[str, str] | None = None  # each heading with its role
    sheets: list[str] | None = None


def run(job: Job, progress: Progress) -> Result:
    project, params, report = job.project, Params(**job.params), Report()
    may_ask = job.files and not job.by_command and not params.columns
    if may_ask and (table := _table_in(job.paths)):
        return _preview(job, table)
    an_earlier_attempt_published = project.wordnets.filter(job=job, published=True).exists()
    if not an_earlier_attempt_published:
        language = params.language or project.language
        reading = Reading(
            language="" if language == UNDETERMINED else language,
            name=project.slug if params.replace else project.wordnet.lexicon.uid,
            columns=params.columns,
            sheets=params.sheets or (),
            report=report,
            progress=progress,
        )
        stream = records_of(job, job.paths, reading)
        import_records(
            project, stream, report, job, language=params.language or "", replace=params.replace
        )
    return _outcome(project, report)


def _table_in(paths: list[Path]) -> Member | None:
    format, files = formats.recognise(paths)
    return files[0] if format.name == "table" else None


def _preview(job: Job, member: Member) -> Result:
    """A spreadsheet waits until someone says which column is which."""
    shown = preview(member)
    return {
        "message": _("%s is a spreadsheet. Before it is imported, check which column holds what.")
        % member.name,
        "next": [_("Check the columns"), reverse("columns", args=[job.project.slug, job.pk])],
        "preview": shown._asdict(),
    }


def _outcome(project: Project, report: Report) -> Result:
    relations = Relation.objects.of(project.wordnet.pk)
    if outside := relations.exclude(outside="").count():
        report.add(
            _("Relations that point outside the file, kept and listed by the checks"), count=outside
        )
    step = [_("Add text"), reverse("corpora", args=[project.slug])]
    if not relations.filter(kind__in=UPWARD).exists():
        report.note(_("The wordnet has no hierarchy. Set a pivot wordnet to borrow one."))
        step = [_("Set a pivot"), reverse("pivot", args=[project.slug])]
    message = _("Imported %(label)s: %(size)s.") % {
        "label": project.wordnet.lexicon,
        "size": size_of(project.wordnet),
    }
    return {"message": message, "notes": report.lines(), "next": step}


def records_of(job: Job, paths: list[Path], reading: Reading) -> Iterator[Record]:
    with scratch_folder() as folder:
        if name := job.params.get("catalogue"):
            listing = catalogue.look_up(name, settings.CATALOGUE)
            paths = [catalogue.download(listing, folder, reading.progress)]
        try:
            yield from formats.read_sound(paths, reading, job.params.get("repair", False))
        except Repairable as error:
            way = "--repair" if job.by_command else _("“Repair faults” ticked")
            advice = (
                _("Correct the file, or import it with %s to have these mended and reported.") % way
            )
            raise InputError(f"{error}\n{advice}") from error


def discard(job: Job) -> None:
    remove_unpublished(job)
