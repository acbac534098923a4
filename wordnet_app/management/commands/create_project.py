from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management import base
from wordnet_app.projects.projects import create_project


class Command(base.Command):
    help = "Create a project with an empty wordnet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--language", required=True, metavar="TAG", help="such as en, nb or om")

    def handle(self, slug: str, language: str, **_: Any) -> None:
        self.stdout.write(f"Created the project {create_project(slug, language).slug}.")
