"""Linked senses are free examples: each word is asked about with its own links hidden."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.features import batches, find_candidates, pick
from pipeline.concepts.model import NETWORKS, SHIPPED, TUNING_RATE, Examples, Model
from pipeline.concepts.words import KnownWords, word_of
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.vectors import cache

FEWEST_WORDS = 50  # with fewer, the shipped weights serve as they are
MOST_WORDS = 6000
STALE = 1.1  # a kept model is trained again once the linked words have changed by this factor


def training_words(
    known: KnownWords, unchecked: Collection[Word], seed: int
) -> tuple[list[Word], Matrix]:
    """Linked words as their cards would be, and their answers (words, concepts)."""
    left_out = known.itself(list(unchecked)).sum(axis=0) > 0
    rows = np.flatnonzero(known.is_linked & ~left_out)
    answers: dict[Word, list[int]] = {}
    for row in np.random.default_rng(seed).permutation(rows)[:MOST_WORDS]:
        answers |= _by_sense(known.words[row], mx.in_row(known.links, row).tolist(), known)
    return list(answers), mx.from_lists(list(answers.values()), len(known.pivot.ids))


def _by_sense(word: Word, concepts: list[int], known: KnownWords) -> dict[Word, list[int]]:
    """A link does not say which of a dictionary's senses it is for, so each goes to the likest."""
    senses = [sense._replace(pos=word.pos) for sense in known.senses_of(word) if sense.sense]
    if len(senses) < 2:
        return {word_of(senses[0]) if senses else word: concepts}
    pivot = known.pivot
    reached = known.translate([[sense] for sense in senses]) @ pivot.members[concepts].T
    terms = pivot.terms_of(sense.definition for sense in senses)
    likeness = (terms @ pivot.descriptions[concepts].T).toarray() + (reached.toarray() > 0)
    answers: dict[Word, list[int]] = {}
    for concept, number in zip(concepts, likeness.argmax(axis=0), strict=True):
        answers.setdefault(word_of(senses[number]), []).append(concept)
    return answers


def examples_of(
    evidence: Evidence, words: Sequence[Word], answers: Matrix, progress: Progress
) -> Iterator[Examples]:
    """`answers` is (words, concepts)."""
    for numbers in batches(words, _("Trying the linked words"), progress):
        batch = [words[number] for number in numbers]
        found = find_candidates(evidence, batch)
        right = (pick(answers[numbers], found.concepts) > 0) & found.mask
        # By the lemma, so that a word's senses are kept from the same network.
        folds = np.array([zlib.crc32(word.lemma.encode()) % NETWORKS for word in batch])
        yield Examples(found.features.astype(np.float16), found.mask, right, folds)


def learn(
    evidence: Evidence,
    unchecked: Collection[Word],
    seed: int,
    progress: Progress,
    start: Model | None = None,
) -> Model:
    """`unchecked` words were accepted in bulk, and would only confirm the model."""
    start = start or Model.shipped()
    words, answers = training_words(evidence.known, unchecked, seed)
    if len(words) < FEWEST_WORDS:
        return start
    parts = examples_of(evidence, words, answers, progress)
    return start.trained(Examples.joined(list(parts)), TUNING_RATE, seed, progress)


def kept_model(
    evidence: Evidence,
    unchecked: Collection[Word],
    seed: int,
    folder: Path,
    progress: Progress,
    may_train: bool = True,
) -> Model:
    """The project's model, found in `folder` or trained and put there."""
    known, encoded = evidence.known, evidence.encoded
    # The shipped file names the features, so a change in them makes every kept model old.
    sources = (
        zlib.crc32(SHIPPED.read_bytes()),
        len(known.pivot.ids),
        known.translations.nnz,
        bool(evidence.usage.frequency),
        encoded and encoded.encoder.fingerprint,
    )
    path = cache.entry(folder, "concepts", *sources, seed)
    size = np.array(known.is_linked.sum() + 1)
    if path.exists():
        kept = cache.load(path)
        if not may_train or 1 / STALE < kept["size"] / size < STALE:
            return Model(kept)
    if not may_train:
        return Model.shipped()
    model = learn(evidence, unchecked, seed, progress)
    cache.save(path, model.arrays | {"size": size})
    return model
