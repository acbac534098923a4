import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from django.contrib.auth.models import User
from django.db.models import JSONField, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.files.drafts import renamed_into
from pipeline.progress import Progress, silent
from wordnet_app import jobs
from wordnet_app.db.pieces import pieces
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

ROWS_A_FETCH = 500
RECOMPUTED = (".", "lemmas-", "indexed-by")  # how the names of a corpus's drafts and caches begin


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
        with archive.open(path_of(name_of(table)), "w", force_zip64=True) as file:
            for rows in rows_of(table, project):
                for lines in pieces(_lines(table, rows), ROWS_A_FETCH):
                    progress(_("Saving the wordnet and its history"), done, total)
                    file.write(b"".join(lines))
                    done += len(lines)
                for column in naming_people:
                    people.update(rows.order_by().values_list(column, flat=True).distinct())
    archive.writestr(
        MANIFEST, json.dumps(_manifest(project, counts, people), indent=1, default=str)
    )


def _lines(table: Table, rows: QuerySet) -> Iterator[bytes]:
    """JSON columns are copied unread."""
    columns = columns_of(table)
    is_json = [False, *(isinstance(field, JSONField) for field in columns.values())]
    named = zip(["pk", *columns], is_json, strict=True)
    wanted = [Cast(name, TextField()) if as_text else name for name, as_text in named]
    copied = [at for at, as_text in enumerate(is_json) if as_text]
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME
    for row in map(list, rows.values_list(*wanted).iterator(ROWS_A_FETCH)):
        for at in copied:
            row[at] = row[at] and orjson.Fragment(row[at])
        yield orjson.dumps(row, default=str, option=options)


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
