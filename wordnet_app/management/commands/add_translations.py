from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, input_file


class Command(ProjectCommand):
    help = (
        "Add dictionaries between the project's language and its pivot's: LIFT, Toolbox, "
        "wiktextract, dictd (both files), or a table with the columns lemma and translation."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", type=input_file, metavar="FILE")
        parser.add_argument(
            "--headwords",
            choices=["project", "pivot"],
            help="whose language the headwords are in, where the file does not show it",
        )

    def handle(
        self, *, project: str, files: list[Path], headwords: str | None, **options: Any
    ) -> None:
        from_pivot = headwords == "pivot" if headwords else None
        title = "Adding a dictionary"
        self.run_job(self.project(project), "add_translations", title, files, from_pivot=from_pivot)
