"""An archive into an empty project.

The rows go, in short commits, into a hidden project, which then takes the empty one's place.
"""

from pathlib import Path
from typing import IO

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.files.folders import remove_folder
from pipeline.progress import Progress, silent
from wordnet_app import jobs
from wordnet_app.db import bulk
from wordnet_app.exchange.archives.converting import Converter
from wordnet_app.exchange.archives.keys import Keys
from wordnet_app.exchange.archives.reading import Archive, opened
from wordnet_app.exchange.archives.tables import columns_of, rows_of, tables
from wordnet_app.exchange.archives.upgrading import up_to_date
from wordnet_app.history.changes import lock
from wordnet_app.models import Change, Job, Lexicon, Project, Wordnet
from wordnet_app.projects.deleting import erase
from wordnet_app.projects.projects import UNDETERMINED, create_project, free_slug


def name_in(source: Path | IO[bytes]) -> str:
    """Also the quick refusal of a file that is no archive."""
    with opened(source) as archive:
        return "".join(filter(str.isprintable, archive.manifest["project"]["name"]))[:200]


def start_restoring(user: User, upload: File, name: str = "") -> Job:
    """Always as a new project, of which the user is the only member."""
    saved_name = name_in(upload)
    remove_failed_restores(user)
    project = create_project(free_slug(name or saved_name), UNDETERMINED, user, name or saved_name)
    return jobs.start(project, user, "restore_project", _("Restoring the project"), [upload])


def remove_failed_restores(user: User) -> list[Job]:
    """Such a project is kept only until its owner has left the page that says what went wrong."""
    ended = (Job.State.FAILED, Job.State.CANCELLED)
    failed = Job.objects.filter(user=user, kind="restore_project", state__in=ended)
    removed = []
    for job in failed.select_related("project"):
        if job.project.jobs.count() == 1 and _is_empty(job.project):
            erase(job.project)
            removed.append(job)
    return removed


def _is_empty(project: Project) -> bool:
    # A new project has one wordnet and one lexicon.
    own = [table for table in tables() if table not in (Wordnet, Lexicon)]
    has_rows = any(rows.exists() for table in own for rows in rows_of(table, project))
    return not (project.pivot_id or has_rows)


def require_empty(project: Project) -> None:
    if not _is_empty(project):
        message = _("The project “%s” is not empty. Restore under a new name.")
        raise InputError(message % project.slug)


def restore(
    empty: Project,
    path: Path,
    user: User | None = None,
    job: Job | None = None,
    progress: Progress = silent,
) -> Project:
    """Gives the project that has taken the place of `empty`. After a failure, call `discard`."""
    require_empty(empty)
    discard(empty)
    hidden = Project.objects.create(slug=empty.hidden_slug, wordnet_id=0)
    with up_to_date(path, _scratch(empty), progress) as current, opened(current) as archive:
        converter = Converter(archive, Keys(archive, hidden, user))
        _insert(archive, converter, progress)
        # What was public on one server is not so on another until its owner says.
        settings = converter.settings() | {"is_public": False}
        Project.objects.filter(pk=hidden.pk).update(**settings)
        hidden.refresh_from_db()
        if not Lexicon.objects.filter(wordnet=hidden.wordnet_id).exists():
            raise ValueError(_("it has no wordnet"))
        progress(_("Restoring the text"))
        archive.unpack(hidden.corpora.values_list("key", flat=True), empty)
        archive.unpack_releases(hidden.releases.standing(), empty)
    hidden.candidates.exclude(holder=None).update(holder=None, held_until=None)
    _swap(empty, hidden, job)
    return hidden


def _insert(archive: Archive, converter: Converter, progress: Progress) -> None:
    done = 0
    with bulk_allocation(), bulk.Writer() as writer:
        for table in archive.tables:
            columns = ["id", *(str(field.column) for field in columns_of(table).values())]
            for rows in converter.batches(table):
                progress(_("Restoring the wordnet and its history"), done, archive.total)
                writer.insert(table, columns, rows)
                done += len(rows)
    for act, parts in converter.early_parts.items():
        Change.objects.filter(pk__in=parts).update(part_of=act)


@transaction.atomic
def _swap(empty: Project, hidden: Project, job: Job | None) -> None:
    lock(empty)
    empty.refresh_from_db()
    require_empty(empty)
    for kept in (empty.memberships, empty.invitations, empty.jobs):
        kept.update(project=hidden)
    if job:  # in case its process dies before it can say so
        hidden.jobs.filter(pk=job.pk).update(params=job.params | {"restored": True})
    Project.objects.filter(pk=empty.pk).delete()
    hidden.slug, hidden.key, hidden.name = empty.slug, empty.key, empty.name
    hidden.save(update_fields=["slug", "key", "name"])


def _scratch(empty: Project) -> Path:
    return empty.folder / "upgrading"


def discard(empty: Project) -> None:
    """Remove what an unfinished restore into this project left."""
    remove_folder(_scratch(empty))
    for hidden in Project.objects.filter(slug=empty.hidden_slug):
        if not empty.corpora.exists():
            remove_folder(empty.folder / "corpora")
        if not empty.releases.exists():
            remove_folder(empty.folder / "releases")
        erase(hidden)
