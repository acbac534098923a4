"""Which sentences are worth reading for some patterns: a quick pass over the whole text that never loses a match."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from pipeline.patterns.notation import ANY, START, Cue, Shape
from pipeline.patterns.phrases import LONGEST_PHRASE
from pipeline.patterns.tokens import Reader


def sieve(reader: Reader, shapes: Collection[Shape]) -> NDArray[np.int64]:
    tokens, starts = np.asarray(reader.text.tokens), reader.text.starts
    anchors = [shape.between[shape.anchor].choices[0] for shape in shapes]
    anchored = np.flatnonzero(reader.types_spelt(frozenset().union(*anchors))[tokens])
    types, wanted = tokens[anchored], np.zeros(len(starts), bool)
    for shape, anchor in zip(shapes, anchors, strict=True):
        places = anchored[reader.types_spelt(anchor)[types]]
        places = places[_continues(reader, shape.between[shape.anchor + 1 :], places)]
        sentences = np.searchsorted(starts, places, "right") - 1
        if _opens_a_sentence(shape):
            after_a_word = ~reader.types_spelt(reader.language.stop_words)[tokens[places - 1]]
            sentences = sentences[after_a_word & (places - starts[sentences] <= LONGEST_PHRASE + 1)]
        for step in shape.before + shape.after:
            if step.fixed:
                holding = (
                    np.searchsorted(starts, np.flatnonzero(reader.types_spelt(step.choices[0])[tokens]), "right") - 1
                )
                sentences = sentences[np.isin(sentences, holding)]
        wanted[sentences] = True
    return np.flatnonzero(wanted)


def _continues(reader: Reader, cue: Cue, places: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether the cue can follow each place. It is read no further than a clitic, which has no place of its own."""
    reached = {0: np.ones(len(places), bool)}  # by the number of tokens taken
    for step in cue:
        if any(not word.isdisjoint(reader.clitics) for word in step.choices):
            break
        further = dict(reached) if step.optional else {}
        for taken, fits in reached.items():
            for offset, word in enumerate(step.choices, taken + 1):
                if ANY not in word:
                    fits = fits & reader.types_spelt(word)[reader.text.tokens.take(places + offset, mode="clip")]
            further[offset] = fits | further.get(offset, False)
        reached = further
    return np.logical_or.reduce(list(reached.values()))


def _opens_a_sentence(shape: Shape) -> bool:
    """As in "^ X is a H"."""
    only_start = [(step.choices, step.optional) for step in shape.before] == [(({START},), False)]
    return only_start and shape.single and not shape.hypernym_first and not shape.anchor
