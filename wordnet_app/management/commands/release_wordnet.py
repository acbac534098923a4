from typing import Any

from django.core.management.base import CommandParser

from wordnet_app.management.base import ProjectCommand
from wordnet_app.releases.releases import check_version, clean_authors


class Command(ProjectCommand):
    help = "Check the wordnet and freeze it as a release, with a changelog and a citation."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name", metavar="VERSION")
        parser.add_argument(
            "--author",
            action="append",
            metavar="NAME",
            help='to cite: "Family, Given" or a group (default: those of the last release)',
        )
        parser.add_argument(
            "--borrowed", action="store_true", help="include the hypernyms borrowed from the pivot"
        )
        parser.add_argument(
            "--drop-outside",
            action="store_true",
            help="leave out the relations that lead out of the wordnet",
        )

    def handle(self, *, name: str, **options: Any) -> None:
        project = self.project(options["project"])
        check_version(project, name)
        self.run_job(
            project,
            "release_wordnet",
            f"Making release {name}",
            version=name,
            authors=clean_authors(project, options["author"]),
            borrowed=options["borrowed"],
            drop_outside=options["drop_outside"],
        )
        copying = f"lexreview releases {name} --project {project.slug} --out FOLDER"
        self.stdout.write(f"For its files: {copying}")
