"""Known compounds and phrases that are built on the word are likely to be its hyponyms."""

from collections.abc import Iterator

from pipeline.attach import matrices as mx
from pipeline.attach.evidence.base import Gather, Queries, Signal, Witnesses, by_lemmas, others
from pipeline.attach.evidence.spelling import beginnings, endings
from pipeline.attach.material import Sources
from pipeline.attach.matrices import Index
from pipeline.attach.taxonomy import Taxonomy


class Compounds:
    def __init__(self, sources: Sources) -> None:
        lemmas = sources.lexicon.lemmas
        self.indexes = {}
        for kind, cut in (("ending_of", endings), ("beginning_of", beginnings)):
            self.indexes[kind, "phrases"] = Index(cut(lemma) if " " in lemma else [] for lemma in lemmas)
            self.indexes[kind, "compounds"] = Index([] if " " in lemma else cut(lemma) for lemma in lemmas)

    def given(self, known: Taxonomy) -> Gather:
        def gather(queries: Queries) -> Iterator[Signal]:
            for (kind, name), index in self.indexes.items():
                longer = others(index.find([lemma] for lemma in queries.lemmas) @ index.owners, queries, known)
                yield Witnesses("built_on", "built_on", mx.strongest(longer, 12))
                weight = 1 if name == "phrases" else 0.5
                yield from by_lemmas(f"{kind} {name}", longer, known, 0.7 * weight, weight, 0.7 * weight)

        return gather
