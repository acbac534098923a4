"""How like the word is to what a synset holds, has below it and says of itself, each as a mean vector."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from pipeline.attach import matrices as mx
from pipeline.attach.evidence.base import Gather, Measures, Queries, Signal, Votes
from pipeline.attach.material import Sources
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import nearest, unit

NOMINATED = 20


def cosines(words: np.ndarray, table: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    return np.stack([table[row] @ word for word, row in zip(words, candidates, strict=True)])


def ridge(inputs: np.ndarray, outputs: np.ndarray, penalty: float) -> np.ndarray:
    """The linear map that best gives `outputs`, held near the identity where examples are few."""
    prior = penalty * np.eye(inputs.shape[1], dtype=np.float32)
    return np.linalg.solve(inputs.T @ inputs + prior, inputs.T @ outputs + 0.1 * prior)


class Centroids:
    def __init__(self, sources: Sources) -> None:
        self.sources, material = sources, sources.material
        self.trust = np.log(material.frequency[sources.rows] + 1) / 4 + 0.2
        self.parts = sources.parts

    @property
    def space(self) -> np.ndarray:
        return self.sources.material.spaces["joint"]

    @cached_property
    def glosses(self) -> np.ndarray:
        return unit(self.sources.material.gloss_parts(self.sources.glosses) @ self.space)

    def given(self, known: Taxonomy) -> Gather:
        sources = self.sources
        weights = mx.scale_rows(known.tempered, self.trust).T.tocsr()
        used = mx.scale_columns(weights, sources.used) @ self.parts
        members = unit(weights @ self.parts @ self.space)
        heads = np.flatnonzero(mx.row_sizes(known.children))
        head_of = np.full(len(known.alive), len(heads))
        head_of[heads] = np.arange(len(heads))
        children = sparse.vstack([known.children[heads], mx.matrix([], [], (1, len(known.alive)))], format="csr")
        used_below = children @ used @ self.space
        glosses_below = unit(children @ self.glosses)
        members_below = unit(children @ members)
        two_below = unit(used_below + children[:, heads] @ unit(used_below[:-1]))
        used_below = unit(used_below)
        family = unit(two_below + glosses_below + members_below)
        first_parent = np.full(len(known.alive), -1)
        first_parent[mx.row_of_cells(known.parents)] = known.parents.indices
        voters = np.flatnonzero(sources.used & known.present)
        vectors, senses = self.space[sources.rows[voters]], known.divided[voters]
        to_gloss = ridge(vectors, senses @ self.glosses, 10)
        to_hypernym = ridge(vectors, senses @ known.parents @ members, 10)

        def gather(queries: Queries) -> Iterator[Signal]:
            words = unit(queries.parts @ self.space)
            as_gloss, as_hypernym = unit(words @ to_gloss), unit(words @ to_hypernym)
            stated = unit(sources.material.gloss_parts(queries.glosses) @ self.space)
            found, likeness = nearest(unit(words + as_gloss + 2 * stated), family[:-1], NOMINATED)
            fading = np.maximum(likeness, 0) / np.sqrt(1 + np.arange(found.shape[1]))
            yield Votes("nearest families", mx.from_ranked(heads[found], fading, len(known.alive)), 1)

            def measure(candidates: np.ndarray) -> np.ndarray:
                asked = np.stack([words, as_gloss, as_hypernym, stated], axis=2)
                as_head, above = head_of[candidates], np.append(head_of, len(heads))[first_parent[candidates]]
                pairs = [
                    (members, candidates),
                    (self.glosses, candidates),
                    (used_below, as_head),
                    (two_below, as_head),
                    (glosses_below, as_head),
                    (members_below, as_head),
                    (family, above),
                ]
                return np.concatenate([cosines(asked, table, rows) for table, rows in pairs], axis=2)

            yield Measures(
                tuple(
                    f"{a} to {b}"
                    for b in (
                        "members",
                        "gloss",
                        "children",
                        "descendants",
                        "glosses below",
                        "members below",
                        "sisters",
                    )
                    for a in ("word", "as gloss", "as hypernym", "stated")
                ),
                measure,
            )

        return gather
