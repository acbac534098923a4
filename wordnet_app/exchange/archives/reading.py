"""An archive as a file. Anyone may have written it, so nothing in it is believed."""

import hashlib
import json
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import orjson
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from pipeline import limits
from pipeline.errors import InputError
from wordnet_app.db.bulk import ROWS_A_COMMIT
from wordnet_app.exchange.archives.tables import (
    FORMAT,
    MANIFEST,
    VECTORS,
    VERSION,
    columns_of,
    latest_migration,
    migrations,
    name_of,
    path_in_release,
    path_of,
    tables,
)
from wordnet_app.models import Corpus, Project, Release
from wordnet_app.models.release import VERSION as VERSION_OF_A_RELEASE

Columns = dict[str, Sequence[Any]]

BYTES_A_COMMIT = 4 << 20
CORPUS_FILE = re.compile(r"corpora/([0-9a-f]{32})/(\w[\w.-]{0,80})", re.ASCII)
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
    *(ValidationError, DataError, IntegrityError),
)


@contextmanager
def opened(source: Path | IO[bytes]) -> Iterator["Archive"]:
    """Whatever is wrong with it, on opening or later in the block, becomes one message."""
    try:
        with ZipFile(source) as zipped:
            yield Archive(zipped)
    except BadZipFile as error:
        raise _not_an_archive() from error
    except DAMAGE as error:
        cause = (
            str(error).partition("\n")[0][:120].encode(errors="replace").decode().replace("\0", "")
        )
        raise InputError(
            _("The archive is damaged or has been altered, so nothing was restored (%s).") % cause
        ) from error


def _not_an_archive() -> InputError:
    return InputError(
        _(
            "This is not a whole archive saved by lexreview. "
            "For a wordnet file, create a project and import it."
        )
    )


class Archive:
    def __init__(self, zipped: ZipFile) -> None:
        self.zipped = zipped
        self.longest_line = self._check_size()
        if MANIFEST not in zipped.namelist():
            raise _not_an_archive()
        with zipped.open(MANIFEST) as file:
            self.manifest = json.loads(file.read(limits.LINE_CHARACTERS))
        if self.manifest.get("format") != FORMAT:
            raise _not_an_archive()
        self.migration = self.manifest.get("migration", migrations()[0])  # the first did not say
        if not self._is_understood():
            raise InputError(
                _("The archive was saved by a newer lexreview. Upgrade this one, then restore it.")
            )
        self.tables = [table for table in tables() if name_of(table) in self.manifest["tables"]]
        self.total = sum(self.manifest["tables"][name_of(table)]["rows"] for table in self.tables)

    def _check_size(self) -> int:
        """zipfile reads no more of a member than it declares."""
        members = self.zipped.infolist()
        if any(
            member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.header_offset < 0
            for member in members
        ):
            raise _not_an_archive()
        in_proportion = self.zipped.start_dir * limits.UNPACKED_RATIO
        most = min(limits.UNPACKED_BYTES, max(limits.UNPACKED_FREELY, in_proportion))
        if (
            len(members) > limits.ARCHIVE_MEMBERS
            or sum(member.file_size for member in members) > most
        ):
            raise InputError(
                _("The archive unpacks to more than the limit for a file of its size.")
            )
        return min(limits.DOCUMENT_CHARACTERS, max(limits.LINE_CHARACTERS, in_proportion))

    def _is_understood(self) -> bool:
        """A table or column that is unknown here would be lost."""
        if self.manifest["version"] > VERSION or self.migration not in migrations():
            return False
        if self.migration != latest_migration():
            return True  # it is checked once it has been upgraded
        held = {name: table["columns"] for name, table in self.manifest["tables"].items()}
        held[name_of(Project)] = self.manifest["project"]
        known = {name_of(table): set(columns_of(table)) for table in tables()}
        known[name_of(Project)] = set(columns_of(Project))
        return all(name in known and known[name] >= set(held[name]) for name in held)

    def _lines(self, name: str) -> Iterator[bytes]:
        count = 0
        with self.zipped.open(path_of(name)) as file:
            while line := file.readline(self.longest_line):
                count += 1
                yield line
        if count != self.manifest["tables"][name]["rows"]:
            raise ValueError(_("%s has the wrong number of rows") % path_of(name))

    def keys(self, name: str) -> Iterator[int]:
        return (int(line[1 : line.index(b",")]) for line in self._lines(name))

    def columns(self, name: str) -> Iterator[Columns]:
        """A table's rows, as many at a time as make a short commit. "id" comes first."""
        names = ["id", *self.manifest["tables"][name]["columns"]]
        rows: list[Any] = []
        size = 0
        for line in self._lines(name):
            rows.append(orjson.loads(line))
            size += len(line)
            if len(rows) == ROWS_A_COMMIT or size > BYTES_A_COMMIT:
                yield dict(zip(names, zip(*rows, strict=True), strict=True))
                rows, size = [], 0
        if rows:
            yield dict(zip(names, zip(*rows, strict=True), strict=True))

    def unpack(self, corpora: Iterable[UUID], project: Project) -> None:
        """Into the folders of these corpora in `project`. Only a plain file name is trusted."""
        folders = {key.hex: Corpus(project=project, key=key).folder for key in corpora}
        for member in self.zipped.infolist():
            if member.filename.startswith("corpora") and not member.is_dir():
                if not (match := CORPUS_FILE.fullmatch(member.filename)):
                    raise ValueError(_("it holds %s") % repr(member.filename))
                self._copy(member.filename, folders[match[1]] / match[2])
        if not all(folder.is_dir() for folder in folders.values()):
            raise ValueError(_("a corpus has no files"))
        if VECTORS in self.zipped.namelist():
            self._copy(VECTORS, project.own_vectors)

    def unpack_releases(self, releases: Iterable[Release], project: Project) -> None:
        """Into their folders in `project`."""
        for release in releases:
            if not VERSION_OF_A_RELEASE.fullmatch(release.version):
                raise ValueError(_("a release is called %s") % repr(release.version))
            release.project = project
            for file in release.files:
                path = release.paths[file["name"]]
                self._copy(path_in_release(release, path.name), path)
                with path.open("rb") as copy:
                    if hashlib.file_digest(copy, "sha256").hexdigest() != file["sha256"]:
                        raise ValueError(_("%s is not as it was released") % path.name)

    def _copy(self, name: str, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with self.zipped.open(name) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)
