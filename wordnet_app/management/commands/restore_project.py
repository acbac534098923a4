from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from pipeline.errors import InputError
from wordnet_app.exchange.archives.restoring import name_in, require_empty
from wordnet_app.management.base import ProjectCommand, input_file
from wordnet_app.models import Project, Role
from wordnet_app.projects.deleting import erase
from wordnet_app.projects.projects import UNDETERMINED, create_project


class Command(ProjectCommand):
    help = "Restore an archive made by save_project, as a new project or into an empty one."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=input_file)
        parser.add_argument(
            "--owner", metavar="USERNAME", help="without one, only superusers can open it"
        )

    def handle(self, file: Path, project: str, owner: str | None, **_: Any) -> None:
        name = name_in(file)
        user = User.objects.filter(username=owner).first()
        if owner and not user:
            raise InputError(f"There is no account “{owner}”.")
        if existing := Project.objects.filter(slug=project).first():
            require_empty(existing)
        empty = existing or create_project(project, UNDETERMINED, name=name)
        if user:
            empty.memberships.update_or_create(user=user, defaults={"role": Role.OWNER})
        try:
            self.run_job(
                empty, "restore_project", "Restoring the project", [file], owner=user and user.pk
            )
        except InputError:
            if not existing and Project.objects.filter(pk=empty.pk).exists():
                erase(empty)
            raise
