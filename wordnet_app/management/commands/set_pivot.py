from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import input_file
from wordnet_app.management.wordnet_source import WordnetSourceCommand


class Command(WordnetSourceCommand):
    help = "Give a project a read-only wordnet to borrow its hierarchy from and to translate to."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--ili-map", type=input_file, metavar="FILE", help="Princeton offsets and their ILIs"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="only say what would become of the links"
        )

    def handle(
        self, *, project: str, files: list[Path], ili_map: Path | None, **options: Any
    ) -> None:
        paths = [*files, ili_map] if ili_map else files
        params = self.source(files, options) | {"ili_map": bool(ili_map)}
        params["preview"] = options["dry_run"]
        self.run_job(self.project(project), "set_pivot", "Setting the pivot", paths, **params)
