import io
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.files.drafts import renamed_into
from pipeline.progress import Progress, silent
from wordnet_app import jobs
from wordnet_app.db.reading import snapshot
from wordnet_app.exchange.archives.tables import (
    FORMAT,
    MANIFEST,
    VECTORS,
    VERSION,
    Table,
    columns_of,
    latest_migration,
    name_of,
    path_in_release,
    path_of,
    rows_of,
    tables,
)
from wordnet_app.models import Corpus, Job, Project, Release

RECOMPUTED = (".", "lemmas-", "indexed-by")  # how the names of a corpus's drafts and caches begin

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def start_saving(project: Project, user: User, with_corpora: bool) -> Job:
    """Text cannot be removed while a job has its turn."""
    name = f"{project.slug}-{timezone.localdate()}.lexreview.zip"
    title = _("Saving the project")
    return jobs.start(
        project, user, "save_project", title, in_turn=with_corpora, out=name, corpora=with_corpora
    )


def save(
    project: Project, path: Path, with_corpora: bool = False, progress: Progress = silent
) -> None:
    """The file appears whole or not at all, and holds one moment, however people go on working."""
    saved = [table for table in tables() if with_corpora or table is not Corpus]
    with renamed_into(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=2) as archive:
        with snapshot():
            _write_tables(archive, project, saved, progress)
            corpora = list(project.corpora.all()) if with_corpora else []
            releases = list(project.releases.standing())
        _write_releases(archive, releases)
        _write_corpora(archive, corpora, progress)
        if with_corpora and project.own_vectors.exists():
            archive.write(project.own_vectors, VECTORS)


def _write_tables(
    archive: ZipFile, project: Project, saved: list[Table], progress: Progress
) -> None:
    counts = {table: sum(rows.count() for rows in rows_of(table, project)) for table in saved}
    people: set[int] = set()
    done, total = 0, sum(counts.values())
    for table in saved:
        columns = columns_of(table)
        naming_people = [name for name in columns if columns[name].related_model is User]
        packed = archive.open(path_of(name_of(table)), "w", force_zip64=True)
        with io.TextIOWrapper(packed, "utf-8", newline="\n") as file:
            for rows in rows_of(table, project):
                for row in rows.values_list("pk", *columns).iterator(500):
                    file.write(encode(row) + "\n")
                    if (done := done + 1) % 5000 == 0:
                        progress(_("Saving the wordnet and its history"), done, total)
                for column in naming_people:
                    people.update(rows.order_by().values_list(column, flat=True).distinct())
    archive.writestr(
        MANIFEST, json.dumps(_manifest(project, counts, people), indent=1, default=str)
    )


def _manifest(project: Project, counts: dict[Table, int], people: Iterable[int]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "migration": latest_migration(),
        "saved": timezone.now(),
        "project": Project.objects.values(*columns_of(Project)).get(pk=project.pk),
        "people": dict(User.objects.filter(pk__in=people).values_list("pk", "username")),
        "tables": {
            name_of(table): {"columns": list(columns_of(table)), "rows": n}
            for table, n in counts.items()
        },
    }


def _write_releases(archive: ZipFile, releases: list[Release]) -> None:
    for release in releases:
        release.check_files()
        for name, path in release.paths.items():
            archive.write(path, path_in_release(release, name))


def _write_corpora(archive: ZipFile, corpora: list[Corpus], progress: Progress) -> None:
    for done, corpus in enumerate(corpora):
        progress(_("Saving the text"), done, len(corpora))
        for file in sorted(corpus.folder.iterdir()):
            if file.is_file() and not file.name.startswith(RECOMPUTED):
                archive.write(file, f"corpora/{corpus.key.hex}/{file.name}")
