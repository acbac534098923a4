from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, input_file, output_file


class Command(ProjectCommand):
    help = (
        "Write the hyponym and hypernym pairs that the project's patterns find in its text, "
        "surest first."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, type=output_file, metavar="FILE")
        parser.add_argument(
            "--filter",
            action="store_true",
            help="drop list items that are unlike the rest of their list",
        )
        parser.add_argument(
            "--gold",
            type=input_file,
            metavar="FILE",
            help="score against columns hyponym and hypernym",
        )

    def handle(self, **options: Any) -> None:
        project = self.project(options["project"])
        self.run_job(
            project,
            "extract_pairs",
            "Extracting pairs",
            out=str(options["out"]),
            filtered=options["filter"],
        )
        if options["gold"]:
            self.run_job(project, "score_pairs", "Scoring pairs", [options["gold"]])
