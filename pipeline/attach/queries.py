"""Words as evidence wants them."""

from collections.abc import Container, Sequence

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.evidence.base import Queries
from pipeline.attach.glosses import Glosses
from pipeline.attach.lessons import Task
from pipeline.attach.material import Sources
from pipeline.attach.taxonomy import Taxonomy


def make_queries(
    words: Sequence[Word],
    task: Task,
    sources: Sources,
    known: Taxonomy,
    unseen: Container[Word] = (),
) -> Queries:
    """The `unseen` words are treated as if the text lacked them."""
    material, lexicon = sources.material, sources.lexicon
    lemmas = [lexicon.key(word.lemma)[0] for word in words]
    rows = material.vocabulary.rows(lemmas, lexicon.pos)
    rows[np.array([word in unseen for word in words], bool)] = len(material.vocabulary)
    itself = lexicon.own_synsets(words)
    own = itself @ known.members
    parts = mx.shares(material.parts(lemmas, rows)) + own @ sources.parts
    glosses = Glosses(
        [word.gloss if task is Task.DEFINED else "" for word in words], material.base_form
    )
    return Queries(lemmas, rows, parts, glosses, task is Task.DEFINED, own, known.below(itself))
