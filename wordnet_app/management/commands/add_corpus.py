from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management import base
from wordnet_app.sources.corpora import corpus_name


class Command(base.ProjectCommand):
    help = "Add files, archives or folders of text to a project, as one corpus."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=base.input_file, metavar="FILE")
        super().add_arguments(parser)
        parser.add_argument(
            "--name", default="", help="what to call the corpus (default: after its first file)"
        )
        parser.add_argument(
            "--column", "--tier", default="", help="the column, field, tier or language to take"
        )
        parser.add_argument("--sheet", default="", help="a workbook's sheet to take, or “all”")

    def handle(self, files: list[Path], project: str, name: str, **options: Any) -> None:
        name = corpus_name([name] if name else [path.name for path in files])
        choices = {"column": options["column"], "sheet": options["sheet"]}
        self.run_job(
            self.project(project), "add_corpus", f"Adding {name}", files, name=name, **choices
        )
