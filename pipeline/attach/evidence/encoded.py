"""Neighbours by a pretrained encoder, which has a vector for any word, phrase or gloss."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.base import Explanations, Features, Gather, Queries, Signal, upwards
from pipeline.attach.evidence.centroids import cosines
from pipeline.attach.evidence.neighbours import Neighbourhood
from pipeline.attach.taxonomy import Taxonomy
from pipeline.encoder.vectors import Encoder
from pipeline.vectors.neighbours import nearest, unit

DIMENSIONS = 256  # at most: the time and memory of a search grow with them
AXES_SAMPLE = 5000  # words of the text from which the principal axes are found
TEXTS_AT_ONCE = 10_000
NEAREST_GLOSSES = 30


class Projection:
    """The encoder's vectors, centred and cut down to the axes on which words differ most."""

    def __init__(self, encoder: Encoder, words: Sequence[str]) -> None:
        self.encoder = encoder
        sample = encoder.encode(words[:AXES_SAMPLE])
        self.mean = sample.mean(axis=0)
        _, axes = np.linalg.eigh((sample - self.mean).T @ (sample - self.mean))
        self.axes = np.ascontiguousarray(axes[:, -DIMENSIONS:])

    def of(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, and zeros for an empty text."""
        vectors = np.zeros((len(texts), self.axes.shape[1]), np.float32)
        filled = np.flatnonzero([bool(text) for text in texts])
        for start in range(0, len(filled), TEXTS_AT_ONCE):
            rows = filled[start : start + TEXTS_AT_ONCE]
            whole = self.encoder.encode([texts[row] for row in rows])
            vectors[rows] = unit((whole - self.mean) @ self.axes)
        return vectors


class Encoded:
    def __init__(self, context: FeatureContext) -> None:
        encoder, inventory = context.resources.encoder, context.inventory
        self.projection = None
        if encoder:
            self.projection = Projection(encoder, context.resources.vocabulary.lemmas)
            self.lemmas = self.projection.of(inventory.written)
            self.glosses = self.projection.of(inventory.glosses)

    def given(self, known: Taxonomy) -> Gather:
        if not (projection := self.projection):
            return lambda queries: iter(())
        voters = np.flatnonzero(known.present)
        lemmas = self.lemmas[voters]
        glosses = self.glosses * known.alive[:, None]
        members = unit(known.tempered[voters].T @ lemmas)
        synsets = unit(members + glosses)
        tables = {"members": members, "gloss": glosses, "children": unit(known.children @ synsets)}
        every_synset = np.arange(len(known.alive))

        def gather(queries: Queries) -> Iterator[Signal]:
            words = projection.of([word.lemma for word in queries.words])
            own_glosses = projection.of([word.gloss for word in queries.words])
            near = Neighbourhood(words, voters, lemmas, queries.own)
            for signal in near.signals("encoded neighbours", known):
                # These words are alike in meaning, and not by their use in the text.
                if isinstance(signal, Explanations):
                    signal = Explanations("encoded_like", "encoded_like", signal.columns)
                yield signal

            found, likeness = nearest(unit(words + own_glosses), synsets, NEAREST_GLOSSES)
            fading = np.maximum(likeness, 0) / (1 + np.arange(found.shape[1]) / 3)
            votes = mx.from_ranked(found, fading, len(every_synset))
            votes -= votes.multiply(queries.barred)
            yield from upwards("encoded synsets", votes, known, 1, 1.5, 0.5)

            asked = np.stack([words, own_glosses], axis=2)
            for name, table in tables.items():
                names = f"encoded word to {name}", f"encoded gloss to {name}"
                yield Features(names, partial(cosines, asked, table, every_synset))

        return gather
