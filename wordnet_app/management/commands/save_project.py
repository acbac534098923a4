from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, output_file


class Command(ProjectCommand):
    help = "Save a project's wordnet, decisions, history and settings in one archive."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, type=output_file, metavar="FILE.zip")
        parser.add_argument("--with-corpora", action="store_true", help="save the text too")

    def handle(self, project: str, out: Path, with_corpora: bool, **_: Any) -> None:
        self.run_job(
            self.project(project),
            "save_project",
            "Saving the project",
            out=str(out),
            corpora=with_corpora,
        )
