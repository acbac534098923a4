from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, input_file


class Command(ProjectCommand):
    help = "Apply the verdicts in a table. Importing it again changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        columns = (
            "columns: lemma, pos, relation, synset, verdict; optionally gloss, example, "
            "corrected_lemma, sense, source and kind"
        )
        parser.add_argument("file", type=input_file, metavar="FILE", help=columns)
        parser.add_argument(
            "--sheet", default="", metavar="TITLE", help="of a workbook with several, or “all”"
        )
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        self.run_job(
            self.project(options["project"]),
            "import_decisions",
            "Importing verdicts",
            [options["file"]],
            sheet=options["sheet"],
        )
