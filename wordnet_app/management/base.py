"""What the commands share: finding the project, running a job, and reporting mistakes."""

from argparse import ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pipeline.errors import InputError
from pipeline.files.encodings import reading_as
from pipeline.files.folders import refuse_if_locked
from wordnet_app import jobs
from wordnet_app.jobs import Result, running
from wordnet_app.models import Job, Project


def input_file(name: str) -> Path:
    if not Path(name).exists():
        raise ArgumentTypeError(f"there is no file {name}")
    return Path(name).resolve()


def output_file(name: str) -> Path:
    """Checked before the work starts, not after it."""
    path = Path(name).absolute()
    if path.is_dir() or not path.parent.is_dir():
        raise ArgumentTypeError(f"{name} is not a file in an existing folder")
    try:
        refuse_if_locked(path)
    except InputError as error:
        raise ArgumentTypeError(error) from error
    return path


class ProgressBar:
    """Drawn only on a terminal."""

    def __init__(self) -> None:
        from tqdm import tqdm

        self.stage = ""
        self.bar = tqdm(
            disable=None,
            leave=False,
            bar_format="{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}",
        )

    def __call__(self, stage: str, done: float = 0, total: float = 0) -> None:
        if stage != self.stage:
            self.stage = self.bar.desc = stage
            self.bar.reset(total=100)
        self.bar.update((min(100, int(100 * done / total)) if total else 0) - self.bar.n)


class Command(BaseCommand):
    requires_system_checks = []  # they would load every page
    suppressed_base_arguments = {
        "--version",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
        "--verbosity",
    }

    def create_parser(self, *args: Any, **options: Any) -> CommandParser:
        parser = super().create_parser(*args, **options)
        if any(action.type is input_file for action in parser._actions):
            parser.add_argument(
                "--encoding",
                default="",
                metavar="NAME",
                help="of files that are not Unicode, such as cp1252 (default: detect it)",
            )
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with reading_as(options.pop("encoding", "")):
                return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(error) from error


class ProjectCommand(Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")

    def project(self, slug: str) -> Project:
        if project := Project.objects.filter(slug=slug).first():
            return project
        slugs = ", ".join(Project.objects.whole().order_by("slug").values_list("slug", flat=True))
        raise InputError(
            f"There is no project “{slug}”. "
            + (f"There are: {slugs}." if slugs else "Create one first.")
        )

    def run_job(
        self, project: Project, kind: str, title: str, paths: Sequence[Path] = (), **params: Any
    ) -> Result:
        """Do in this process what a worker would, and print the outcome."""
        running.recover_silent()
        job = jobs.start_here(project, kind, title, paths, **params)
        progress = ProgressBar()
        with progress.bar:
            running.execute(job, progress)
        if job.state != Job.State.DONE:
            raise InputError(job.error or "Cancelled.")
        for line in [job.result.get("message"), *job.result.get("notes", [])]:
            if line:
                self.stdout.write(line)
        return job.result
