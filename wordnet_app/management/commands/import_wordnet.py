from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from pipeline.errors import InputError
from wordnet_app.management.wordnet_source import WordnetSourceCommand
from wordnet_app.models import Project
from wordnet_app.models.project import language_tag
from wordnet_app.projects.deleting import erase
from wordnet_app.projects.projects import UNDETERMINED, create_project
from wordnet_app.wordnet.loading import holds_words


class Command(WordnetSourceCommand):
    help = "Import a wordnet in any format into a project, which is created if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--language", metavar="TAG", help="for a file that states none, or has several"
        )
        parser.add_argument(
            "--column", action="append", metavar="HEADING=ROLE", help="what a table's column holds"
        )
        parser.add_argument(
            "--sheet", action="append", metavar="TITLE", help="a sheet of the workbook to read"
        )
        parser.add_argument(
            "--replace", action="store_true", help="in place of a wordnet imported by mistake"
        )

    def handle(
        self, *, project: str, files: list[Path], language: str | None, **options: Any
    ) -> None:
        params = self.source(files, options)
        params |= {"sheets": options["sheet"], "replace": options["replace"]}
        if options["column"]:
            params["columns"] = dict(pair.rpartition("=")[::2] for pair in options["column"])
        existing = Project.objects.filter(slug=project).first()
        target = existing or create_project(project, language or UNDETERMINED)
        try:
            tag = language_tag(language) if language else ""
            self.run_job(
                target, "import_wordnet", "Importing a wordnet", files, language=tag, **params
            )
        except InputError:
            if not existing and not holds_words(target):
                erase(target)
            raise
