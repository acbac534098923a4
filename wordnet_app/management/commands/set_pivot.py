from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from pipeline.errors import InputError
from wordnet_app.management.base import ProjectCommand, input_file


class Command(ProjectCommand):
    help = "Give a project a read-only wordnet to borrow its hierarchy from and to translate to."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="*", type=input_file, metavar="FILE")
        parser.add_argument("--catalogue", metavar="NAME", help="download it instead, by its name in wn's catalogue")
        parser.add_argument("--ili-map", type=input_file, metavar="FILE", help="Princeton offsets and their ILIs")
        parser.add_argument("--repair", action="store_true", help="mend repeated ids and absent synsets, and say so")

    def handle(self, *, project: str, files: list[Path], ili_map: Path | None, **options: Any) -> None:
        if bool(files) == bool(options["catalogue"]):
            raise InputError("Give the pivot's file, or else a name after --catalogue.")
        paths = [*files, ili_map] if ili_map else files
        params = {"catalogue": options["catalogue"], "repair": options["repair"], "ili_map": bool(ili_map)}
        self.run_job(self.project(project), "set_pivot", "Setting the pivot", paths, **params)
