"""Which sentences are worth reading for some patterns: a quick pass that loses no match."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from pipeline.patterns.notation import ANY, START, Shape
from pipeline.patterns.phrases import LONGEST_PHRASE, NOMINAL
from pipeline.patterns.tokens import COMMAS, Reader

Places = NDArray[np.int64]  # among the text's tokens


class Prefilter:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.tokens, self.starts = (
            reader,
            np.asarray(reader.text.tokens),
            reader.text.starts,
        )

    def sentences(self, shapes: Collection[Shape]) -> NDArray[np.int64]:
        anchors = [shape.between[shape.anchor].choices[0] for shape in shapes]
        anchored, wanted = self._all(frozenset().union(*anchors)), np.zeros(len(self.starts), bool)
        for shape, anchor in zip(shapes, anchors, strict=True):
            places = anchored[self._spelt(anchored, anchor)]
            places = self._after_first_slot(shape, places[self._continues(shape, places)])
            sentences = self._sentence_of(places)
            for step in shape.before + shape.after:
                if step.fixed:
                    sentences = sentences[
                        np.isin(sentences, self._sentence_of(self._all(step.choices[0])))
                    ]
            wanted[sentences] = True
        return np.flatnonzero(wanted)

    def _continues(self, shape: Shape, places: Places) -> NDArray[np.bool_]:
        """Whether the rest of the cue, and then the second slot, can follow each anchor."""
        steps = shape.between[shape.anchor + 1 :]
        if any(not word.isdisjoint(self.reader.clitics) for step in steps for word in step.choices):
            return np.ones(len(places), bool)  # a clitic has no place of its own to count by
        reached = {1: np.ones(len(places), bool)}  # by the distance from the anchor
        for step in steps:
            further = dict(reached) if step.optional else {}
            for distance, fits in reached.items():
                for offset, word in enumerate(step.choices, distance):
                    fits = fits if ANY in word else fits & self._spelt(places + offset, word)
                further[offset + 1] = fits | further.get(offset + 1, False)
            reached = further
        for distance, fits in reached.items():
            fits[fits] = self._opens_slot(
                places[fits] + distance, shape.hypernym_first and shape.least > 1
            )
        return np.logical_or.reduce(list(reached.values()))

    def _opens_slot(self, places: Places, several: bool) -> NDArray[np.bool_]:
        """A phrase opens with a noun, modifier or article; a list soon has a separator."""
        types, inverse = np.unique(self._at(places), return_inverse=True)
        first = [self.reader.tokens_of(type_)[0] for type_ in types.tolist()]
        articles = self.reader.grammar.before_nouns
        fits = np.array(
            [token.kind in NOMINAL or token.spelling in articles for token in first], bool
        )[inverse]
        if several:
            separators = frozenset(
                [*COMMAS, "(", *(word.lstrip("-") for word in self.reader.grammar.conjunctions)]
            )
            fits &= self._spelt(places[:, None] + np.arange(LONGEST_PHRASE + 2), separators).any(
                axis=1
            )
        return fits

    def _after_first_slot(self, shape: Shape, places: Places) -> Places:
        """In "^ X is a H" the anchor is near the start, and follows a content word."""
        only_start = [(step.choices, step.optional) for step in shape.before] == [
            (({START},), False)
        ]
        if not only_start or not shape.single or shape.hypernym_first or shape.anchor:
            return places
        early = places - self.starts[self._sentence_of(places)] <= LONGEST_PHRASE + 1
        return places[early & ~self._spelt(places - 1, self.reader.language.stop_words)]

    def _all(self, spellings: frozenset[str]) -> Places:
        return np.flatnonzero(self.reader.types_spelt(spellings)[self.tokens])

    def _spelt(self, places: Places, spellings: frozenset[str]) -> NDArray[np.bool_]:
        return self.reader.types_spelt(spellings)[self._at(places)]

    def _at(self, places: Places) -> NDArray[np.int32]:
        return self.tokens.take(places, mode="clip")

    def _sentence_of(self, places: Places) -> NDArray[np.int64]:
        return np.searchsorted(self.starts, places, "right") - 1
