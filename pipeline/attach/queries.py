"""Words as evidence wants them."""

from collections.abc import Container, Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.evidence.base import Queries
from pipeline.attach.folds import Task
from pipeline.attach.glosses import Glosses
from pipeline.attach.resources import FeatureContext
from pipeline.attach.taxonomy import Taxonomy


def make_queries(
    words: Sequence[Word],
    task: Task,
    context: FeatureContext,
    known: Taxonomy,
    unseen: Container[Word] = (),
) -> Queries:
    """The `unseen` words are treated as if the text lacked them."""
    resources, inventory = context.resources, context.inventory
    lemmas = [inventory.lemma_key(word.lemma)[0] for word in words]
    rows = resources.vocabulary.rows(lemmas, inventory.pos)
    rows[np.array([word in unseen for word in words], bool)] = len(resources.vocabulary)
    itself = inventory.own_synsets(words)
    own = itself @ known.members
    parts = mx.shares(resources.parts(lemmas, rows)) + own @ context.parts
    glosses = Glosses(
        [word.gloss if task is Task.DEFINED else "" for word in words], resources.base_form
    )
    return Queries(lemmas, rows, parts, glosses, task is Task.DEFINED, own, known.below(itself))
