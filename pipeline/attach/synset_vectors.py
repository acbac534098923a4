"""A vector for each synset's members, its gloss and what lies below it."""

import numpy as np
from scipy import sparse

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.attach.metric import Adapted
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import unit

# A sense's share of its word's uses grows as exp(this x how well the word's vector fits it).
FIT_SHARPNESS = 6


class SynsetVectors:
    """`rows`, `frequency` and `parts` are those of the taxonomy's lemmas."""

    def __init__(
        self,
        known: Taxonomy,
        joint: np.ndarray,
        rows: np.ndarray,
        frequency: np.ndarray,
        parts: Matrix,
        gloss_parts: Matrix,
    ) -> None:
        self.space = space = Adapted(joint, rows, known)
        # A commoner word has a better vector.
        trust = np.log(frequency + 1) / 4 + 0.2
        weights = mx.scale_rows(known.tempered, trust).T.tocsr()
        self.members = space.directions(weights @ parts)
        self.glosses = space.directions(gloss_parts)

        # Few synsets have children. A last row of zeros serves all the others.
        self.heads = np.flatnonzero(mx.row_sizes(known.children))
        self.own_row, self.parent_row = np.full((2, len(known.alive)), len(self.heads))
        self.own_row[self.heads] = np.arange(len(self.heads))
        self.parent_row[mx.row_of_cells(known.parents)] = self.own_row[known.parents.indices]
        no_children = mx.matrix([], [], (1, len(known.alive)))
        children = sparse.vstack([known.children[self.heads], no_children], format="csr")
        used_words = mx.scale_columns(weights, frequency > 0) @ parts
        words_below = space.sums(children @ used_words)
        self.below = {
            "children": unit(words_below),
            "descendants": unit(words_below + children[:, self.heads] @ unit(words_below[:-1])),
            "glosses below": unit(children @ self.glosses),
            "members below": unit(children @ self.members),
        }
        self.family = unit(
            self.below["descendants"] + self.below["glosses below"] + self.below["members below"]
        )
        self.usual_senses = self._usual_senses(known, rows, frequency > 0)

    def _usual_senses(self, known: Taxonomy, rows: np.ndarray, used: np.ndarray) -> Matrix:
        """(lemmas, synsets): the share of each word's uses that the text seems to give each sense.

        A sense fits if its gloss and its relatives are used like the word (McCarthy et al. 2004).
        """
        senses = known.senses
        lemma, synset = mx.row_of_cells(senses), senses.indices
        doubtful = np.flatnonzero((used & (mx.row_sizes(senses) > 1))[lemma])
        lemma, synset = lemma[doubtful], synset[doubtful]
        lemmas, lemma_number = np.unique(lemma, return_inverse=True)
        words = self.space.at(rows[lemmas])[lemma_number]

        # The word itself is left out, or it would fit best where it has the least company.
        parents = known.parents[synset]
        sisters = mx.shares(mx.scale_columns(parents, known.is_family) @ known.children, 1)
        relatives = sisters + 0.5 * parents + mx.shares(known.children[synset], 1)
        relatives = relatives - relatives.multiply(senses[lemma])
        synonyms = self.members[synset]
        synonyms -= words * np.einsum("ij,ij->i", words, synonyms)[:, None] ** 3
        around = unit(relatives @ self.members + 0.7 * self.glosses[synset] + 0.5 * synonyms)

        weights = np.ones(senses.nnz, np.float32)
        weights[doubtful] = np.exp(FIT_SHARPNESS * np.einsum("ij,ij->i", words, around))
        return mx.shares(mx.with_values(senses, weights))
