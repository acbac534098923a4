from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from pipeline.errors import InputError
from wordnet_app.management.base import ProjectCommand, input_file


class WordnetSourceCommand(ProjectCommand):
    """A command that reads a wordnet, from files or from the catalogue."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="*", type=input_file, metavar="FILE")
        parser.add_argument(
            "--catalogue", metavar="NAME", help="download it instead, by its name in wn's catalogue"
        )
        parser.add_argument(
            "--repair", action="store_true", help="mend repeated ids and absent synsets, and say so"
        )

    def source(self, files: list[Path], options: dict[str, Any]) -> dict[str, Any]:
        """The job's params."""
        if bool(files) == bool(options["catalogue"]):
            raise InputError("Give the wordnet's files, or else a name after --catalogue.")
        return {"catalogue": options["catalogue"], "repair": options["repair"]}
