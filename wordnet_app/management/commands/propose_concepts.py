from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from pipeline.errors import InputError
from pipeline.wordnet.concept_lists import read_concept_list
from pipeline.wordnet.report import Report
from wordnet_app.concepts import choosing
from wordnet_app.concepts.cards import write_cards
from wordnet_app.concepts.inventory import COMMONEST
from wordnet_app.management.base import ProjectCommand, input_file, output_file


class Command(ProjectCommand):
    help = "Make cards for the pivot's concepts that have no word yet: by default, the commonest."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--concepts", type=input_file, metavar="FILE", help="an ILI or an offset on each line"
        )
        parser.add_argument(
            "--under", default="", metavar="ID", help="a subtree, by its top's id, ILI or offset"
        )
        parser.add_argument("--field", default="", metavar="NAME", help="such as noun.animal")
        parser.add_argument("--max-concepts", type=int, default=COMMONEST, metavar="N")
        parser.add_argument(
            "--out", type=output_file, metavar="FILE", help="also write the cards as a table"
        )

    def handle(
        self, *, concepts: Path | None, under: str, field: str, out: Path | None, **options: Any
    ) -> None:
        project = self.project(options["project"])
        if options["max_concepts"] < 1:
            raise InputError("--max-concepts must be at least 1.")
        among = choosing.THE_WHOLE_PIVOT if under or field else choosing.THE_COMMONEST
        if concepts:
            report = Report()
            listed = choosing.add_list(project, concepts.name, read_concept_list(concepts), report)
            among = str(listed.pk)
            for line in report.lines():
                self.stdout.write(line)
        params = {"among": among, "field": field, "under": under, "most": options["max_concepts"]}
        result = self.run_job(project, "propose_concepts", "Making concept cards", **params)
        if out:
            write_cards(project.runs.get(pk=result["run"]), out)
