from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Use a pretrained encoder as further evidence. It needs the extra lexreview[encoder]."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "model",
            metavar="MODEL",
            help="a name on Hugging Face, such as sentence-transformers/LaBSE; a folder; or none",
        )

    def handle(self, *, project: str, model: str, **_: Any) -> None:
        if (folder := Path(model).expanduser()).is_dir():
            model = str(folder.resolve())
        self.run_job(self.project(project), "set_encoder", "Setting the encoder", model=model)
