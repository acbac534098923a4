"""Linked senses are free examples: each word is asked about with its own links hidden."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.evidence import Evidence
from pipeline.concepts.features import batches, find_candidates, pick
from pipeline.concepts.model import NETWORKS, SHIPPED, TUNING_RATE, Examples, Model
from pipeline.concepts.ranker import Translating
from pipeline.concepts.words import KnownWords, word_of
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.vectors import cache

FEWEST_WORDS = 50  # with fewer, the shipped weights are only calibrated
MOST_WORDS = 6000
STALE = (
    1.1  # a kept model is trained again once the words to learn from have changed by this factor
)


def training_words(
    known: KnownWords, translating: Translating, seed: int
) -> tuple[list[Word], Matrix]:
    """Words as their cards would be, and their answers (words, concepts).

    A word accepted in bulk would only confirm the model. And people link the words whose cards are
    right, so the cards that they left unlinked count too, with no right answer.
    """
    left_out = known.itself(list(translating.unchecked)).sum(axis=0) > 0
    rows = np.flatnonzero(known.is_linked & ~left_out)
    unlinked = known.unlinked(translating.reviewed)
    answers: dict[Word, list[int]] = {}
    for number in np.random.default_rng(seed).permutation(len(rows) + len(unlinked))[:MOST_WORDS]:
        if number < len(rows):
            row = rows[number]
            answers |= _by_sense(known.words[row], mx.in_row(known.links, row).tolist(), known)
        else:
            answers.setdefault(unlinked[number - len(rows)], [])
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
    translating: Translating,
    seed: int,
    progress: Progress,
    start: Model | None = None,
) -> Model:
    start = start or Model.shipped()
    words, answers = training_words(evidence.known, translating, seed)
    if not (parts := list(examples_of(evidence, words, answers, progress))):
        return start
    examples = Examples.joined(parts)
    if len(words) < FEWEST_WORDS:
        return start.calibrated(start.logits(examples.features, examples.mask), examples)
    return start.trained(examples, TUNING_RATE, seed, progress)


def kept_model(
    evidence: Evidence,
    translating: Translating,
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
    size = np.array(known.is_linked.sum() + len(translating.reviewed) + 1)
    if path.exists():
        kept = cache.load(path)
        if not may_train or 1 / STALE < kept["size"] / size < STALE:
            return Model(kept)
    if not may_train:
        return Model.shipped()
    model = learn(evidence, translating, seed, progress)
    cache.save(path, model.arrays | {"size": size})
    return model
