from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, input_file


class Command(ProjectCommand):
    help = "Add a bilingual word list into the pivot's language, with columns lemma, translation and optionally pos."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=input_file, metavar="FILE")

    def handle(self, **options: Any) -> None:
        self.run_job(
            self.project(options["project"]),
            "add_translations",
            "Adding translations",
            [options["file"]],
        )
