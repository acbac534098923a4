from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from pipeline import formats
from wordnet_app.management.base import ProjectCommand, output_file


class Command(ProjectCommand):
    help = "Write a project's wordnet, in the format that the file's name suggests."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, type=output_file, metavar="FILE")
        parser.add_argument("--format", default="", help=f"one of {', '.join(formats.writable())}")
        parser.add_argument(
            "--only", choices=["extension", "changes"], help="only the work done in this project"
        )
        parser.add_argument(
            "--borrowed", action="store_true", help="include the hypernyms borrowed from the pivot"
        )

    def handle(self, *, project: str, out: Path, **options: Any) -> None:
        params = {name: options[name] for name in ("format", "only", "borrowed")}
        self.run_job(
            self.project(project), "export_wordnet", "Exporting the wordnet", out=str(out), **params
        )
