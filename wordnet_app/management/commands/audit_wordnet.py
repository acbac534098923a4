from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.audit.auditing import JOB, params_for
from wordnet_app.management.base import ProjectCommand, output_file


class Command(ProjectCommand):
    help = "Find misplaced synsets, missing senses, duplicates and wrong members."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--out", type=output_file, metavar="FILE", help="also write the suspects as a table"
        )
        parser.add_argument(
            "--batch", default="", metavar="NAME", help="to fill (default: the last audit's)"
        )
        parser.add_argument(
            "--for", dest="assignee", default="", metavar="USERNAME", help="who is given that batch"
        )

    def handle(self, *, out: Path | None, batch: str, assignee: str, **options: Any) -> None:
        project = self.project(options["project"])
        params = params_for(project, batch, assignee) | {"out": str(out or "")}
        self.run_job(project, JOB, "Auditing the wordnet", (), **params)
