from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from wordnet_app.management.base import ProjectCommand
from wordnet_app.releases.releases import set_public


class Command(ProjectCommand):
    help = "Let anyone read the wordnet's pages and its releases without signing in, or stop that."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("state", choices=["on", "off"])

    def handle(self, *, project: str, state: str, **options: Any) -> None:
        set_public(self.project(project), None, state == "on")
        if state == "on":
            address = (settings.PUBLIC_URL or "") + reverse("public", args=[project])
            self.stdout.write(f"The wordnet and its releases are public at {address}")
        else:
            self.stdout.write("The wordnet and its releases are private.")
