from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, input_file


class Command(ProjectCommand):
    help = "Merge a later release, or a colleague's edited copy, into a project's wordnet."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", type=input_file, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="only say what it would do")
        parser.add_argument(
            "--repair", action="store_true", help="mend repeated ids and absent synsets, and say so"
        )

    def handle(
        self, *, project: str, files: list[Path], dry_run: bool, repair: bool, **options: Any
    ) -> None:
        params = {"dry_run": dry_run, "repair": repair}
        self.run_job(self.project(project), "update_wordnet", "Updating", files, **params)
