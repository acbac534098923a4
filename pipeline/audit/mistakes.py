"""Mistakes like those that people and programs make when they choose a synset."""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.matrices import Matrix
from pipeline.audit.kinship import Kinship

# Each way is a walk from the right synset to the one that is taken for it. The numbers say how
# often it is tried: a walk through a word with one sense comes back, and is no mistake.
WAYS = {
    ("word", "sense"): 6,  # the right word in another sense
    ("word", "sense", "up"): 1,  # where that other sense belongs
    ("up", "down"): 0.5,  # a neighbour, which is as often a matter of taste
    ("up", "up", "down", "down"): 2,  # only the right field
    ("word", "next word", "sense"): 1,  # the wrong line of a list
    ("anywhere",): 1,  # a mistyped id
}
LOST = -1


class Mistakes:
    def __init__(self, kinship: Kinship, lemmas: list[str], random: np.random.Generator) -> None:
        self.kinship, self.random = kinship, random
        order = np.array(sorted(range(len(lemmas)), key=lemmas.__getitem__), int)
        self.steps = {
            "up": kinship.parents,
            "down": kinship.parents.T.tocsr(),
            "word": kinship.members,
            "sense": kinship.members.T.tocsr(),
            "next word": mx.matrix(order[:-1], order[1:], (len(lemmas), len(lemmas))),
        }

    def instead_of(self, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Several for each of these synsets: indices into `right`, and the wrong synsets.

        None is an ancestor of the right one, which would be true, if vague.
        """
        indices, wrong = [], []
        for way, tries in WAYS.items():
            index = np.repeat(np.arange(len(right)), self.random.poisson(tries, len(right)))
            reached = right[index]
            for step in way:
                reached = self._take(step, reached)
                index, reached = index[reached != LOST], reached[reached != LOST]
            is_false = ~self.kinship.is_at_or_above(reached, right[index])
            indices.append(index[is_false])
            wrong.append(reached[is_false])
        return np.concatenate(indices), np.concatenate(wrong)

    def _take(self, step: str, starts: np.ndarray) -> np.ndarray:
        if step == "anywhere":
            return self.random.integers(self.kinship.parents.shape[0], size=len(starts))
        return any_in_rows(self.steps[step], starts, self.random)


def any_in_rows(table: Matrix, rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A column of each row, or LOST for an empty one."""
    sizes = mx.row_sizes(table)[rows]
    chosen = table.indptr[rows] + (random.random(len(rows)) * sizes).astype(int)
    found = np.full(len(rows), LOST)
    found[sizes > 0] = table.indices[chosen[sizes > 0]]
    return found
