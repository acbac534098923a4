from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand, input_file


class Command(ProjectCommand):
    help = "Use your own word vectors, in word2vec's text or binary form, as further evidence."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=input_file, metavar="FILE")

    def handle(self, *, project: str, file: Path, **_: Any) -> None:
        self.run_job(self.project(project), "add_vectors", "Adding vectors", [file])
