from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from pipeline.files.word_list import read_words
from pipeline.wordnet.report import Report
from wordnet_app.management.base import ProjectCommand, input_file, output_file
from wordnet_app.management.run_options import add_run_options, chosen_settings
from wordnet_app.proposals.proposal_file import write_proposals
from wordnet_app.proposals.runs import run_params


class Command(ProjectCommand):
    help = "Train what is needed and fill the review queue."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--words", type=input_file, metavar="FILE", help="propose for these words only"
        )
        parser.add_argument(
            "--out", type=output_file, metavar="FILE", help="also write the queue as a table"
        )
        parser.add_argument("--batch", default="", metavar="NAME", help="of the list's batch")
        parser.add_argument(
            "--for", dest="assignee", default="", metavar="USERNAME", help="who is given that batch"
        )
        add_run_options(parser)

    def handle(self, *, words: Path | None, out: Path | None, **options: Any) -> None:
        project = self.project(options["project"])
        report = Report()
        listed = read_words(words, project.language, report) if words else None
        for line in report.lines():
            self.stdout.write(line)
        params = run_params(
            project, listed, options["batch"], options["assignee"], **chosen_settings(options)
        )
        self.run_job(project, "propose", "Making proposals", **params)
        if out:
            write_proposals(project.runs.filter(published=True).latest("pk"), out)
