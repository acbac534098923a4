"""The paper's score, as one piece of evidence among the rest."""

from collections.abc import Iterator

from pipeline.attach import paper
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Gather, Queries, Signal, Votes
from pipeline.attach.taxonomy import Taxonomy


class PaperScore:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context

    def given(self, known: Taxonomy) -> Gather:
        resources = self.context.resources
        index = paper.NeighbourIndex(known, self.context.rows, resources.embeddings.trained())

        def gather(queries: Queries) -> Iterator[Signal]:
            yield Votes(
                "the paper's score",
                paper.scores(index, queries.rows, resources.settings)[0],
                0.1,
            )

        return gather
