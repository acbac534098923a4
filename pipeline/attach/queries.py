"""Words as evidence wants them."""

import re
from collections.abc import Sequence

import numpy as np

from pipeline.attach.cards import Word
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Queries
from pipeline.attach.glosses import Glosses
from pipeline.attach.structure import Structure
from pipeline.attach.taxonomy import Taxonomy

# How many of their uses are left, in turn, to words that are made to seem rare.
FEW_USES = (0, 1, 0, 2, 0, 4)


def _without_headword(word: Word) -> str:
    """ "A seed tray is a box" becomes "a box": people often write a gloss as a sentence."""
    opening = word.gloss and re.match(
        rf"(?:\w{{1,3}} )?{re.escape(word.lemma)} \w{{1,4}} (?=\w)", word.gloss, re.IGNORECASE
    )
    return word.gloss[opening.end() :] if opening else word.gloss


def make_queries(
    words: Sequence[Word],
    context: FeatureContext,
    known: Taxonomy,
    unseen: np.ndarray | None = None,
) -> Queries:
    """The words that `unseen` marks are treated as if they were too rare for a vector."""
    resources, inventory = context.resources, context.inventory
    keys = [inventory.lemma_key(word.lemma) for word in words]
    lemmas = [lemma for lemma, _ in keys]
    rows = resources.vocabulary.rows(lemmas, inventory.pos)
    uses = resources.occurrences.uses(lemmas, rows)
    if unseen is not None:
        rows[unseen] = len(resources.vocabulary)
        nth = np.arange(len(uses.word)) - np.searchsorted(uses.word, uses.word)
        uses = uses.where(~unseen[uses.word] | (nth < np.take(FEW_USES, uses.word, mode="wrap")))
    structure = Structure(lemmas, resources.language, context.constituents)
    itself = inventory.own_synsets(words)
    own = itself @ known.members
    return Queries(
        words=words,
        lemmas=lemmas,
        is_name=np.array([name for _, name in keys], bool),
        rows=rows,
        uses=uses,
        structure=structure,
        parts=structure.parts(rows) + own @ context.parts,
        glosses=Glosses([_without_headword(word) for word in words], resources.base_form),
        own=own,
        barred=known.below(itself),
    )
