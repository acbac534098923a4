"""The paper's score, as one piece of evidence among the rest."""

from collections.abc import Iterator

from pipeline.attach import paper
from pipeline.attach.evidence.base import Gather, Queries, Signal, Votes
from pipeline.attach.material import Sources
from pipeline.attach.taxonomy import Taxonomy


class PaperScore:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    def given(self, known: Taxonomy) -> Gather:
        material = self.sources.material
        electorate = paper.Electorate(known, self.sources.rows, material.embeddings.trained())

        def gather(queries: Queries) -> Iterator[Signal]:
            yield Votes(
                "the paper's score",
                paper.scores(electorate, queries.rows, material.settings)[0],
                0.1,
            )

        return gather
