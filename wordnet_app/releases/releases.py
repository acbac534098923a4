"""Starting, withdrawing and serving releases, and the switch that shows them to strangers."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.folders import remove_folder
from wordnet_app import jobs
from wordnet_app.history.changes import changing
from wordnet_app.models import Job, Project, Release
from wordnet_app.models.release import VERSION

MOST_AUTHORS = 200


def check_version(project: Project, version: str) -> None:
    if not VERSION.fullmatch(version):
        message = _(
            "A version is up to 40 letters (a to z) and digits, with dots, hyphens or underscores "
            "between them, such as 1.2 or 2027-spring."
        )
        raise InputError(message)
    if project.releases.filter(version__iexact=version).exists():
        message = _("There has been a release %s, and a release never changes. Name a new version.")
        raise InputError(message % version)


def clean_authors(project: Project, typed: Sequence[str] | None) -> list[str]:
    """None stands for those of the last release."""
    if typed is None:
        last = project.releases.standing().first()
        return last.authors if last else []
    names = list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in typed))))
    if len(names) > MOST_AUTHORS:
        raise InputError(_("A citation can have up to %s authors.") % MOST_AUTHORS)
    return names


def start_release(
    project: Project,
    user: User,
    version: str,
    authors: Sequence[str] | None = None,
    borrowed: bool = False,
    drop_outside: bool = False,
) -> Job:
    check_version(project, version)
    return jobs.start(
        project,
        user,
        "release_wordnet",
        _("Making release %s") % version,
        version=version,
        authors=clean_authors(project, authors),
        borrowed=borrowed,
        drop_outside=drop_outside,
    )


def release_named(project: Project, version: str) -> Release:
    releases = project.releases.standing().filter(version=version)
    if VERSION.fullmatch(version) and (release := releases.first()):
        return release
    raise Http404


def download_of(release: Release, name: str) -> FileResponse:
    path = release.paths.get(name)
    if path is None or not path.is_file():
        raise Http404
    return FileResponse(path.open("rb"), as_attachment=True)


def withdraw(release: Release) -> None:
    releases = release.project.releases.filter(pk=release.pk)
    releases.update(withdrawn=True, files=[], changelog={}, authors=[])
    remove_unreleased_files(release.project)


def remove_unreleased_files(project: Project, ended: Job | None = None) -> None:
    """A folder is named for the claim of the job that writes it, and then for its release.

    They are read in that order, so that a release that is published meanwhile is in one of them.
    """
    folders = list((project.folder / "releases").glob("*"))
    running = project.jobs.filter(state=Job.State.RUNNING).exclude(pk=ended.pk if ended else 0)
    keys = [*running.values_list("claim", flat=True)]
    keys += project.releases.standing().values_list("key", flat=True)
    wanted = {key.hex for key in keys if key}
    for folder in folders:
        if folder.name not in wanted:
            remove_folder(folder)


def set_public(project: Project, user: User | None, is_public: bool) -> None:
    with changing(project, user, "project:publish") as editor:
        project.refresh_from_db(fields=["is_public"])
        editor.update(project, is_public=is_public)
        editor.describe(
            _("Made the wordnet public") if is_public else _("Made the wordnet private")
        )
