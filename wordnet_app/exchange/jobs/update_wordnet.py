from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline import formats
from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.formats.base import Format, Reading
from pipeline.progress import Progress
from pipeline.updating.describing import report_changes
from pipeline.updating.incoming import Incoming, digest_of, read_incoming, writer_of
from pipeline.wordnet.report import Report
from wordnet_app.exchange.importing import holds_words
from wordnet_app.exchange.updating.applying import Updater, unfinished
from wordnet_app.exchange.updating.conflicts import CONFLICT, cards_of
from wordnet_app.exchange.updating.planning import Plan, plan_update
from wordnet_app.history.drafts import until_undisturbed
from wordnet_app.history.reverting import Blocked, revert
from wordnet_app.jobs import Result
from wordnet_app.models import Job, Project
from wordnet_app.models.change import Update

CONFLICTS_SHOWN = 50


@dataclass(frozen=True)
class Params:
    dry_run: bool = False
    repair: bool = False


def run(job: Job, progress: Progress) -> Result:
    params, project = Params(**job.params), job.project
    if not holds_words(project):
        raise InputError(_("The project has no wordnet to update. Import the file instead."))
    digest = digest_of(job.paths)
    if Update.objects.standing().filter(change__project=project, digest=digest).exists():
        return {"message": _("This file has been taken already, so nothing changes.")}
    updater = Updater(project, job.user, ", ".join(path.name for path in job.paths), digest)

    def planned() -> tuple[Plan, Report]:
        report = Report()
        return plan_update(project, *_read(job, params, report, progress), progress), report

    with bulk_allocation():
        if params.dry_run:
            return _preview(job, *planned())
        until_undisturbed(project, lambda: updater.apply(*planned(), progress))
    return _outcome(project, bool(updater.first), updater.conflicts) | {"notes": updater.notes}


def discard(job: Job) -> None:
    """Undo the parts that it had written."""
    if job.params.get("dry_run"):
        return
    for change in unfinished(job.project).filter(made__gte=job.created).order_by("-pk"):
        try:
            revert(change, job.user)
        except Blocked as error:
            message = _(
                "The update was stopped part of the way. Some of the file's ids and wording have "
                "been taken, and somebody has since built on them. Give the file again to finish "
                "the update, or undo it in the history."
            )
            raise InputError(message) from error


def _read(
    job: Job, params: Params, report: Report, progress: Progress
) -> tuple[Incoming, Format | None]:
    project = job.project
    reading = Reading(
        project.language, project.wordnet.lexicon.uid, report=report, progress=progress
    )
    stream = formats.read_sound(job.paths, reading, params.repair)
    return read_incoming(stream, project.language, report), writer_of(job.paths)


def _preview(job: Job, plan: Plan, report: Report) -> Result:
    """An upload waits until a person has seen what it would do."""
    lexicon = plan.wordnet.lexicon
    report_changes(plan.ours.version, plan.result, report)
    asked = set(job.project.candidates.filter(kind=CONFLICT).values_list("sense", flat=True))
    cards = [card for card in cards_of(plan) if card.sense not in asked]
    if plan.release:
        heading = {"old": f"{lexicon.uid} {lexicon.version}"}
        heading["new"] = f"{plan.heading['uid']} {plan.heading['version']}"
        report.note(_("The lexicon %(old)s becomes %(new)s.") % heading)
    if not cards and plan.result == plan.ours.version and not plan.release:
        return {"message": _("The file says nothing new, so nothing changes.")}
    for card in cards:
        report.add(_("Conflicts, in which our side stands until they are settled"), card.lemma)
    result = {"message": _("Nothing has been changed yet. This is what the update would do.")}
    if job.by_command:
        return result | {"notes": report.lines()}
    preview = {
        "is_release": bool(plan.release),
        "conflicts": [[card.lemma, card.detail] for card in cards[:CONFLICTS_SHOWN]],
        "conflict_count": len(cards),
    }
    return result | {"notes": report.lines(), "preview": preview}


def _outcome(project: Project, is_changed: bool, conflicts: int) -> Result:
    if not is_changed:
        return {"message": _("The file says nothing new, so nothing changes.")}
    if not conflicts:
        step = [_("See it in the history"), reverse("history", args=[project.slug])]
        return {"message": _("The wordnet is updated, with no conflicts."), "next": step}
    message = ngettext(
        "The wordnet is updated. In %s conflict our side stands until it is settled.",
        "The wordnet is updated. In %s conflicts our side stands until they are settled.",
        conflicts,
    )
    queue = f"{reverse('review', args=[project.slug])}?kind={CONFLICT}"
    return {"message": message % f"{conflicts:,}", "next": [_("Settle the conflicts"), queue]}
