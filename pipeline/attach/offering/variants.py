"""Words that are known ones in another form or spelling, found without the language's rules."""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.resources import Resources
from pipeline.text.normalise import search_key

# Shorter words differ by one letter anyway, and in some scripts a letter is a whole morpheme.
SHORTEST = 4
# The mean cosine of their contexts. Set by reading the first cards of two corpora.
USED_ALIKE = 0.3


def are_variants(rows: np.ndarray, known: np.ndarray, resources: Resources) -> np.ndarray:
    """Whether each of the text's `rows` is a letter away from a `known` row, and is used like it.

    So is the old spelling "pept" beside Romanian "piept", but not "lengsel" beside "fengsel".
    """
    lemmas = resources.vocabulary.lemmas
    index = mx.Index(_less_a_letter(lemmas[row]) for row in known)
    spellings = (
        _less_a_letter(lemmas[row]) if len(lemmas[row]) >= SHORTEST else [] for row in rows
    )
    near = index.find(spellings) @ index.owners
    new, old = rows[mx.row_of_cells(near)], known[near.indices]
    spaces = [resources.embeddings.counted(name) for name in ("window", "position")]
    cosines = np.mean([np.einsum("ij,ij->i", space[new], space[old]) for space in spaces], axis=0)
    # In tagged text, a known noun may be a new verb.
    differ = np.array([lemmas[a] != lemmas[b] for a, b in zip(new, old, strict=True)], bool)
    return np.isin(rows, new[differ & (cosines > USED_ALIKE)])


def _less_a_letter(lemma: str) -> list[str]:
    """It, and it without each letter. Two words that differ by a letter share one of these."""
    key = search_key(lemma)
    return [key, *(key[:at] + key[at + 1 :] for at in range(len(key)))]
