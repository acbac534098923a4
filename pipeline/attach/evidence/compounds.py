"""Known compounds and phrases that are built on the word are likely to be its hyponyms."""

import sys
from bisect import bisect_left
from collections.abc import Iterator

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import (
    Area,
    Explanations,
    Gather,
    Queries,
    Signal,
    by_lemmas,
    others,
)
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.relatives import SHORTEST_PART, SHORTEST_REST


class Alphabetical:
    """Spellings in order, so that like beginnings stand together; with `step` -1, like endings."""

    def __init__(self, lemmas: list[str], step: int) -> None:
        self.step, spellings = step, [lemma.replace("-", " ")[::step] for lemma in lemmas]
        self.numbers = sorted(range(len(lemmas)), key=spellings.__getitem__)
        self.spellings = [spellings[number] for number in self.numbers]

    def phrases(self, word: str) -> list[int]:
        return self.numbers[self._span(word.replace("-", " ")[:: self.step] + " ")]

    def compounds(self, word: str) -> list[int]:
        if len(word) < SHORTEST_PART:
            return []
        span = self._span(word[:: self.step])
        found = zip(self.numbers[span], self.spellings[span], strict=True)
        return [
            number
            for number, longer in found
            if len(longer) >= len(word) + SHORTEST_REST and " " not in longer
        ]

    def _span(self, start: str) -> slice:
        return slice(
            bisect_left(self.spellings, start),
            bisect_left(self.spellings, start + chr(sys.maxunicode)),
        )


class Compounds:
    def __init__(self, context: FeatureContext) -> None:
        lemmas = context.inventory.lemmas
        self.sides = {
            "ending of": Alphabetical(lemmas, -1),
            "beginning of": Alphabetical(lemmas, 1),
        }

    def given(self, known: Taxonomy) -> Gather:
        def gather(queries: Queries) -> Iterator[Signal]:
            for side, lemmas in self.sides.items():
                for kind, find, weight in (
                    ("phrases", lemmas.phrases, 1),
                    ("compounds", lemmas.compounds, 0.5),
                ):
                    longer = others(
                        mx.from_lists(list(map(find, queries.lemmas)), len(known.present)),
                        queries,
                        known,
                    )
                    yield Explanations("built_on", "built_on", mx.strongest(longer, 12))
                    yield from by_lemmas(
                        f"{side} {kind}", longer, known, 0.7 * weight, weight, 0.7 * weight
                    )
                    if (side, kind) == ("ending of", "phrases"):
                        yield Area("phrases that end in it", longer @ known.tempered)

        return gather
