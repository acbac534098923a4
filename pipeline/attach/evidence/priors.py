"""What a synset and a word are like, each taken alone."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Features, Gather, Queries, Signal, of_words
from pipeline.attach.occurrences import KEPT
from pipeline.attach.taxonomy import Taxonomy

DEEPEST = 12


class Priors:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        self.is_phrase = np.array([" " in lemma for lemma in context.inventory.lemmas], np.float32)

    def given(self, known: Taxonomy) -> Gather:
        context, frequency = self.context, self.context.resources.frequency
        members, mean = known.members, mx.shares(known.members)
        children, used = mx.row_sizes(known.children), members @ context.used.astype(np.float32)
        depth, parent = np.zeros(len(children)), mx.shares(known.parents)
        for _ in range(DEEPEST):
            depth = parent @ (depth + 1)
        usual_senses = context.vectors(known).usual_senses
        counts = {
            "children": children,
            "grandchildren": known.children @ children,
            "sisters": parent @ children,
            "parents": mx.row_sizes(known.parents),
            "depth": depth,
            "members": mx.row_sizes(members),
            "members in the text": used,
            "children in the text": known.children @ used,
            "members of children": mx.shares(known.children) @ mx.row_sizes(members),
            "uses": members @ frequency[context.rows],
            "uses in this sense": frequency[context.rows] @ known.divided,
            "senses of members": mean @ mx.row_sizes(known.senses),
            "own share of members": known.divided.sum(axis=0),
            "first senses of members": known.ordered.sum(axis=0),
            "uses in this sense, by fit": frequency[context.rows] @ usual_senses,
            "leaves below": known.children @ (children == 0),
            "phrases below": mx.shares(known.children) @ (mean @ self.is_phrase),
            "names": mean @ context.inventory.is_name,
            "names below": mx.shares(known.children) @ (mean @ context.inventory.is_name),
            "phrases": mean @ self.is_phrase,
            "gloss length": context.glosses.sizes,
        }
        table = np.log1p(np.stack(list(counts.values()), axis=1), dtype=np.float32)

        def gather(queries: Queries) -> Iterator[Signal]:
            yield Features(tuple(counts), lambda candidates: table[candidates])
            uses = np.bincount(queries.uses.word, minlength=len(queries.words))
            of_word = {
                "frequency": frequency[queries.rows],
                "uses found": np.minimum(uses, KEPT),
                "letters": [len(lemma) for lemma in queries.lemmas],
                "spaces": [lemma.count(" ") for lemma in queries.lemmas],
                "capital": queries.is_name,
            }
            yield of_words({name: np.log1p(np.array(own, float)) for name, own in of_word.items()})

        return gather
