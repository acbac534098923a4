import shutil
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from wordnet_app.management.base import ProjectCommand
from wordnet_app.models import Release
from wordnet_app.releases.releases import withdraw


class Command(ProjectCommand):
    help = "List a project's releases, copy the files of one, or withdraw one."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name", nargs="?", metavar="VERSION")
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--out", type=Path, metavar="FOLDER", help="copy its files there")
        action.add_argument("--withdraw", action="store_true", help="delete its files for good")

    def handle(self, *, project: str, name: str | None, out: Path | None, **options: Any) -> None:
        standing = list(self.project(project).releases.standing())
        chosen = [release for release in standing if name in (None, release.version)]
        if (name or out or options["withdraw"]) and not (name and chosen):
            versions = ", ".join(release.version for release in standing) or "none"
            raise InputError(f"Name one of the project's releases. It has: {versions}.")
        if options["withdraw"]:
            withdraw(chosen[0])
            self.stdout.write(f"Release {name} was withdrawn.")
        elif out:
            self.copy(chosen[0], Path(out))
        else:
            for release in chosen:
                day = timezone.localdate(release.made)
                self.stdout.write(f"{release.version}\t{day}\t{' '.join(release.paths)}")

    def copy(self, release: Release, folder: Path) -> None:
        # A repository's own CHANGELOG.md or CITATION.cff must not be written over.
        for name, path in release.paths.items():
            there = folder / name
            if there.is_file() and path.is_file() and there.read_bytes() != path.read_bytes():
                raise InputError(f"{there} exists, and is another file. Name another folder.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, path in release.paths.items():
                with renamed_into(folder / name) as draft:
                    shutil.copyfile(path, draft)
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {', '.join(release.paths)} in {folder}.")
