"""The review queue as the table that outside scripts read."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from django.db.models import F

from pipeline.files.tables import write_table
from wordnet_app.models import Proposal, Run

HEADER = ["lemma", "pos", "relation", "rank", "synset", "confidence", "source", "frequency", "calibrated"]


def write_proposals(run: Run, path: Path) -> None:
    write_table(path, HEADER, _rows(run), for_scripts=True)


def _rows(run: Run) -> Iterator[tuple[object, ...]]:
    word = {name: F(f"candidate__{name}") for name in ("lemma", "pos", "frequency")} | {
        "source": F("candidate__synset__uid")
    }
    proposals = (
        Proposal.objects.undecided().filter(run=run).order_by("candidate__position", "position").annotate(**word)
    )
    rows = proposals.values_list("candidate", "relation", "target", "confidence", "calibrated", *word, named=True)
    for _, places in groupby(rows.iterator(5000), attrgetter("candidate")):
        card = list(places)
        for row, rank in zip(card, _ranks(card), strict=True):
            more = row.source or "", row.frequency, "yes" if row.calibrated else "no"
            yield row.lemma, row.pos, row.relation, rank, row.target, round(row.confidence, 6), *more


def _ranks(card: list[Any]) -> list[int]:
    """Within each relation, by probability. Raw scores follow in the card's order."""
    counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    surest = sorted(card, key=lambda row: -row.confidence if row.calibrated else 1)
    ranks = {row: next(counters[row.relation]) for row in surest}
    return [ranks[row] for row in card]
