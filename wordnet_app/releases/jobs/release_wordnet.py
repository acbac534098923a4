from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.progress import Progress
from pipeline.wordnet.report import Report
from wordnet_app.exchange.links import obstacles
from wordnet_app.history.changes import lock
from wordnet_app.jobs import Result
from wordnet_app.models import Job, Release
from wordnet_app.models.storable import storable
from wordnet_app.releases.freezing import Freezer
from wordnet_app.releases.releases import check_version, remove_unreleased_files


@dataclass(frozen=True)
class Params:
    version: str
    authors: list[str]
    borrowed: bool = False
    drop_outside: bool = False


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    project = job.project
    report = Report()
    # An attempt may have died between saving the release and saying so.
    if not project.releases.filter(job=job).exists():
        _make(job, params, report, progress)
    address = reverse("release", args=[project.slug, params.version])
    return {
        "message": _("Released %s.") % params.version,
        "notes": report.lines(),
        "next": [_("See the release"), address],
    }


def _make(job: Job, params: Params, report: Report, progress: Progress) -> None:
    project = job.project
    check_version(project, params.version)
    release = Release(project=project, version=params.version, user=job.user, job=job)
    assert job.claim
    release.key = job.claim
    release.authors = storable(params.authors)
    freezer = Freezer(release, report, progress)
    with bulk_allocation():
        freezer.freeze(params.borrowed, params.drop_outside)
    for obstacle in obstacles(project):
        report.add(_("Not ready for OMW. %s") % obstacle.title, count=len(obstacle.synsets))
    with transaction.atomic():
        lock(project)
        check_version(project, params.version)
        if project.releases.standing().first() != freezer.last:
            raise InputError(_("Another release was made or withdrawn meanwhile. Try again."))
        release.save()


def discard(job: Job) -> None:
    remove_unreleased_files(job.project, ended=job)
