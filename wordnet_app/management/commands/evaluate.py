import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, output_file
from wordnet_app.management.run_options import add_run_options, chosen_settings
from wordnet_app.proposals.evaluation import (
    METHOD_NAMES,
    evaluation_params,
    on_concepts,
    on_new_words,
    on_test_words,
)
from wordnet_app.templatetags.words import percent, pos_name

COLUMNS = ["attachment", "accuracy", "soft_accuracy", "top5", "synonym_top5"]
NEW_COLUMNS = ["top1", "top5", "surest_sixth"]


class Command(ProjectCommand):
    help = "Hide some words and measure how well they are put back. The wordnet is not changed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--grid", action="store_true", help="also search over the paper's k, m and d"
        )
        parser.add_argument(
            "--out", type=output_file, metavar="FILE.json", help="write every figure"
        )
        add_run_options(parser)

    def handle(self, *, grid: bool, out: Path | None, **options: Any) -> None:
        project = self.project(options["project"])
        params = evaluation_params(project, grid, **chosen_settings(options))
        figures = self.run_job(project, "evaluate", "Evaluating", **params)["figures"]
        if out:
            out.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
        if concepts := on_concepts(figures):
            words = figures["concepts"]["ranker"]["words"]
            self.row(f"concepts, {words:,} test words", NEW_COLUMNS)
            for name, own in concepts.items():
                self.row(f"  {name}", [percent(own[column]) for column in NEW_COLUMNS])
        for pos, part in figures["parts"].items():
            if new := on_new_words(part):
                count = part["methods"]["paper"]["new"]["words"]
                self.row(f"{pos_name(pos)}, {count:,} rare leaves", NEW_COLUMNS)
                for name, own in new.items():
                    self.row(f"  {name}", [percent(own[column]) for column in NEW_COLUMNS])
            methods = on_test_words(part)
            self.row(f"{pos_name(pos)}, {methods['paper']['words']:,} test words", COLUMNS)
            for method, own in methods.items():
                self.row(f"  {METHOD_NAMES[method]}", [percent(own[column]) for column in COLUMNS])
            if part["grid"]:
                self.stdout.write(
                    "  Best on the dev words: k {k}, m {m}, d {d}".format(**part["grid"]["best"])
                )

    def row(self, label: str, cells: list[str]) -> None:
        self.stdout.write(f"{label:30}" + "".join(f"{cell:>15}" for cell in cells))
