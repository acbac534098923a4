"""The review queue as the table that outside scripts read."""

from collections.abc import Iterator
from pathlib import Path

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from pipeline.files.tables import write_table
from wordnet_app.models import Proposal, Run

HEADER = [
    "lemma",
    "pos",
    "relation",
    "rank",
    "synset",
    "confidence",
    "source",
    "frequency",
    "calibrated",
]


def write_proposals(run: Run, path: Path) -> None:
    # Counted again, so that a rejection leaves no gap.
    rank = Window(RowNumber(), partition_by=[F("candidate"), F("relation")], order_by="rank")
    proposals = (
        Proposal.objects.undecided().filter(run=run).order_by("candidate__position", "position")
    )
    place: list[str | Window] = ["candidate__lemma", "candidate__pos", "relation", rank, "target"]
    about = ["candidate__synset__uid", "candidate__frequency", "calibrated", "candidate__sense"]
    stored = proposals.values_list(*place, "confidence", *about)
    # The last column is there only where some word has several cards.
    header = [*HEADER, "sense"] if run.candidates.exclude(sense="").exists() else HEADER

    def rows() -> Iterator[list[object]]:
        for *place, confidence, source, frequency, calibrated, sense in stored.iterator(5000):
            figures = [round(confidence, 6), source or "", frequency, "yes" if calibrated else "no"]
            yield [*place, *figures, sense][: len(header)]

    write_table(path, header, rows(), for_scripts=True)
