from dataclasses import astuple
from typing import Any

from django.core.management.base import CommandParser

from pipeline.allocation import bulk_allocation, free_later
from pipeline.errors import InputError
from pipeline.wordnet import index
from pipeline.wordnet.checks import CHECKS, Finding, run_checks
from pipeline.wordnet.statistics import Counts, statistics
from wordnet_app.management.base import ProjectCommand
from wordnet_app.wordnet.health import examined, readable

SHOWN = 10


class Command(ProjectCommand):
    help = (
        "Print a wordnet's statistics and run every check. Errors (E) fail the command; "
        "warnings (W) do not."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--all", action="store_true", help=f"list every finding, not {SHOWN} of each kind"
        )

    def handle(self, *, project: str, **options: Any) -> None:
        with bulk_allocation():
            wordnet, _ = examined(self.project(project))
            free_later(wordnet)
            self.print_statistics(statistics(wordnet))
            findings = run_checks(wordnet)
            for code, found in findings.items():
                self.print_findings(wordnet, code, found, None if options["all"] else SHOWN)
        errors, warnings = (
            sum(len(found) for code, found in findings.items() if code[0] == kind) for kind in "EW"
        )
        verdict = f"Errors: {errors:,}. Warnings: {warnings:,}."
        if errors:
            raise InputError(verdict)
        self.stdout.write(f"\n{verdict}")

    def print_statistics(self, table: dict[str, Counts]) -> None:
        self.stdout.write(
            "pos  " + "".join(f"{name.replace('_', ' '):>12}" for name in Counts.__annotations__)
        )
        for pos, counts in table.items():
            self.stdout.write(f"{pos:5}" + "".join(f"{count:12,}" for count in astuple(counts)))

    def print_findings(
        self, wordnet: index.Wordnet, code: str, found: list[Finding], most: int | None
    ) -> None:
        self.stdout.write(f"\n{code} {CHECKS[code].title}: {len(found):,}")
        for finding in found[:most]:
            self.stdout.write(
                "  " + "  ".join(filter(None, dict.fromkeys(readable(wordnet, finding))))
            )
        if most and len(found) > most:
            self.stdout.write(f"  and {len(found) - most:,} more (--all lists them)")
