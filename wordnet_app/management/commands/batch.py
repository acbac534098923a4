from typing import Any

from django.core.management.base import CommandParser

from pipeline.errors import InputError
from wordnet_app.candidates.batches import reviewer_named
from wordnet_app.management.base import ProjectCommand
from wordnet_app.models import Project
from wordnet_app.review import batches
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.selection import Selection, subtree_named

FILTERS = ["most", "kind", "contains", "pos", "under", "min_confidence", "min_frequency"]


class Command(ProjectCommand):
    help = "List the batches of cards, or make, give away, rename or remove one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["list", "make", "change", "remove"])
        parser.add_argument("name", nargs="?", default="", metavar="NAME")
        super().add_arguments(parser)
        parser.add_argument("--for", dest="assignee", metavar="USERNAME", help="'' for nobody")
        parser.add_argument("--rename", metavar="NAME")
        filters = parser.add_argument_group("which waiting cards to make it of")
        filters.add_argument("--most", type=int, metavar="N")
        filters.add_argument("--kind", choices=KINDS, help="default: word")
        filters.add_argument("--contains", metavar="TEXT", help="a part of the word")
        filters.add_argument("--pos", choices=list("nvar"))
        filters.add_argument("--under", metavar="SYNSET", help="the id of a subtree's top")
        filters.add_argument("--min-confidence", type=float, metavar="P", help="from 0 to 1")
        filters.add_argument("--min-frequency", type=int, metavar="N")

    def handle(self, *, action: str, name: str, assignee: str | None, **options: Any) -> None:
        project = self.project(options["project"])
        person = reviewer_named(project, assignee or "")
        if action != "make" and any(options[one] is not None for one in FILTERS):
            raise InputError("The filters are for making a batch.")
        if action == "make":
            selection = _selection(project, options)
            batches.make_batch(selection, name, None, person, options["most"])
        elif action != "list":
            batch = project.batches.filter(name=name).first()
            if batch is None:
                raise InputError(f"There is no batch called “{name}”.")
            if action == "remove":
                batches.remove_batch(batch)
            else:
                person = batch.assignee if assignee is None else person
                batches.change_batch(batch, options["rename"] or name, person)
        self._list(project)

    def _list(self, project: Project) -> None:
        standings = batches.standings(batches.batches_of(project))
        for row in standings:
            person = row.batch.assignee or "nobody"
            self.stdout.write(f"{row.batch.name}\t{person}\t{row.done:,} of {row.cards:,} done")
        if not standings:
            self.stdout.write("There are no batches.")


def _selection(project: Project, options: dict[str, Any]) -> Selection:
    least = options["min_confidence"] or 0
    if not 0 <= least <= 1:
        raise InputError("--min-confidence is from 0 to 1.")
    if options["most"] is not None and options["most"] < 1:
        raise InputError("--most is at least 1.")
    return Selection(
        project,
        kind=options["kind"] or "",
        q=options["contains"] or "",
        pos=options["pos"] or "",
        synset=subtree_named(project, options["under"] or ""),
        confidence=round(100 * least),
        frequency=options["min_frequency"] or 0,
    )
