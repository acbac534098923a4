"""How like the word is to what a synset holds, has below it and says of itself, each as a mean vector."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import sparse

from pipeline.attach import matrices as mx
from pipeline.attach.evidence.base import Features, Gather, Queries, Signal, Votes
from pipeline.attach.matrices import Matrix
from pipeline.attach.metric import Adapted
from pipeline.attach.resources import FeatureContext
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit

NOMINATED = 24
PENALTY = 10


def cosines(
    words: np.ndarray, table: np.ndarray, rows: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """`rows` gives each synset's row of `table`."""
    return np.stack(
        [table.take(own, axis=0) @ word for word, own in zip(words, rows[candidates], strict=True)]
    )


def ridge(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The linear map that best gives `outputs`, held near the identity where examples are few."""
    prior = PENALTY * np.eye(inputs.shape[1], dtype=np.float32)
    return np.linalg.solve(inputs.T @ inputs + prior, inputs.T @ outputs + 0.1 * prior)


class Centroids:
    def __init__(self, context: FeatureContext) -> None:
        self.context = context
        self.trust = np.log(context.resources.frequency[context.rows] + 1) / 4 + 0.2

    def given(self, known: Taxonomy) -> Gather:
        context, space = self.context, self.context.space(known)
        weights = mx.scale_rows(known.tempered, self.trust).T.tocsr()
        members, glosses = (
            unit(space.sums(weights @ context.parts)),
            unit(space.sums(context.gloss_parts)),
        )
        below = Below(
            known, mx.scale_columns(weights, context.used) @ context.parts, space, members, glosses
        )
        voters = np.flatnonzero(context.used & known.present)
        vectors, senses = space.at(context.rows[voters]), known.divided[voters]
        to_gloss = ridge(vectors, senses @ glosses)
        to_hypernym = ridge(vectors, senses @ known.parents @ members)

        def gather(queries: Queries) -> Iterator[Signal]:
            words = unit(space.sums(queries.parts))
            asked = {
                "word": words,
                "as gloss": unit(words @ to_gloss),
                "as hypernym": unit(words @ to_hypernym),
            }
            if queries.is_defined:
                asked["own gloss"] = unit(
                    space.sums(context.resources.gloss_parts(queries.glosses))
                )
            likely = unit(words + asked["as gloss"] + 2 * asked.get("own gloss", 0))
            found, likeness = nearest(likely, below.family[:-1], NOMINATED)
            fading = np.maximum(likeness, 0) / np.sqrt(1 + np.arange(found.shape[1]))
            yield Votes(
                "nearest families",
                mx.from_ranked(below.heads[found], fading, len(known.alive)),
                1.5,
            )
            stacked, itself = np.stack(list(asked.values()), axis=2), np.arange(len(known.alive))
            for name, table, rows in [
                ("members", members, itself),
                ("gloss", glosses, itself),
                *below.tables,
            ]:
                names = tuple(f"{one} to {name}" for one in asked)
                yield Features(names, partial(cosines, stacked, table, rows))

        return gather


class Below:
    """Mean vectors of what lies below each synset that has children. A last row of zeros serves all the others."""

    def __init__(
        self,
        known: Taxonomy,
        used: Matrix,
        space: Adapted,
        members: np.ndarray,
        glosses: np.ndarray,
    ) -> None:
        self.heads = np.flatnonzero(mx.row_sizes(known.children))
        own, parent = np.full((2, len(known.alive)), len(self.heads))
        own[self.heads] = np.arange(len(self.heads))
        parent[mx.row_of_cells(known.parents)] = own[known.parents.indices]
        children = sparse.vstack(
            [known.children[self.heads], mx.matrix([], [], (1, len(known.alive)))], format="csr"
        )
        words = space.sums(children @ used)
        tables = {
            "children": unit(words),
            "descendants": unit(words + children[:, self.heads] @ unit(words[:-1])),
            "glosses below": unit(children @ glosses),
            "members below": unit(children @ members),
        }
        self.family = unit(
            tables["descendants"] + tables["glosses below"] + tables["members below"]
        )
        self.tables = [(name, table, own) for name, table in tables.items()] + [
            ("sisters", self.family, parent)
        ]
