"""The lines of the text in which a word is least like its known senses."""

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.neighbours import unit

LINES, TRIED = 4, 60
CONTEXT = 38  # characters that are shown on either side
WINDOW = 7  # tokens on either side
SHORTEST, LONGEST = 6, 45  # of a sentence that reads well, in tokens


def unlike_lines(
    context: FeatureContext, known: Taxonomy, lemma: int, proposed: int
) -> list[tuple[str, str, str]]:
    """Those whose other words suit the proposed synset better: before, the word, and after."""
    resources, vectors = context.resources, context.vectors(known)
    vocabulary, text = resources.vocabulary, resources.vocabulary.text
    row = context.rows[lemma]
    _, positions = vocabulary.uses_of(np.array([row]))
    sentences = np.searchsorted(text.starts, positions, side="right") - 1
    sizes = text.starts[sentences + 1] - text.starts[sentences]
    usable = np.flatnonzero((sizes >= SHORTEST) & (sizes <= LONGEST))
    usable = usable[:: 1 + len(usable) // TRIED]
    positions, sentences = positions[usable], sentences[usable]

    around = positions[:, None] + np.arange(-WINDOW, WINDOW + 1)
    is_inside = (around >= text.starts[sentences, None]) & (
        around < text.starts[sentences + 1, None]
    )
    beside = vocabulary.at(around)
    weights = resources.weight[beside] * is_inside * (beside != row)
    uses = unit(vectors.space.sums(mx.from_ranked(beside, weights, len(resources.weight))))
    synsets = np.append(proposed, mx.in_row(known.senses, lemma))
    # Not by their members, since the word itself is one.
    family = vectors.family[vectors.own_row[synsets]] + vectors.family[vectors.parent_row[synsets]]
    likeness = uses @ unit(vectors.glosses[synsets] + family / 2).T
    margins = likeness[:, 0] - likeness[:, 1:].max(axis=1)

    lines: list[tuple[str, str, str]] = []
    for use in np.argsort(-margins)[:LINES]:
        form = text.forms[text.tokens[positions[use]]]
        before, word, after = text.sentence(int(sentences[use])).partition(form)
        line = _clipped(before[::-1])[::-1], word, _clipped(after)
        if word and margins[use] > 0 and line not in lines:
            lines.append(line)
    return lines


def _clipped(text: str) -> str:
    """Its beginning, in whole words if it has spaces."""
    if len(text) <= CONTEXT:
        return text
    return (text[:CONTEXT].rpartition(" ")[0] or text[:CONTEXT]) + "…"
