"""Learning from review: the decided words are hidden again, and the model is trained on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pipeline.attach import network, training
from pipeline.attach.cards import Verdict, Word
from pipeline.attach.folds import HYPERNYM, NEW_SYNSET, OUTPUTS, RELATIONS, SYNONYM, Task, hide
from pipeline.attach.logistic import correction
from pipeline.attach.model import Model
from pipeline.attach.ranker import WORDS_A_STEP, Ranker
from pipeline.attach.taxonomy import Inventory
from pipeline.attach.threads import in_parallel
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.vectors.cache import Arrays
from pipeline.vectors.vocabulary import chunks

# Decided words that are learned from.
LATEST = 1000
# With fewer placed words the networks are left as they are.
FEWEST_TO_TUNE = 40
# The synsets with the most verdicts get a correction of their own.
MARKED_SYNSETS = 100
# How hard those corrections, and the shift in all confidence, are pulled towards zero.
SYNSET_PENALTY, SHIFT_PENALTY = 5.0, 5.0

Rulings = dict[tuple[int, int], bool]  # from an output and a synset to whether it was accepted


@dataclass(frozen=True)
class Reviewed:
    """A model as review has left it."""

    model: Model
    shifts: np.ndarray  # (synsets, outputs), added to the logits

    def as_arrays(self, inventory: Inventory) -> Arrays:
        """Synsets go by their ids, for their numbers change with the wordnet."""
        usual = np.median(self.shifts, axis=0)
        marked = np.flatnonzero((self.shifts != usual).any(axis=1))
        ids = np.array([inventory.ids[synset] for synset in marked], str)
        return self.model.as_arrays() | {"usual": usual, "ids": ids, "shifts": self.shifts[marked]}

    @classmethod
    def from_arrays(cls, arrays: Arrays, inventory: Inventory) -> "Reviewed":
        shifts = np.tile(arrays["usual"], (len(inventory.ids), 1))
        for synset, shift in zip(arrays["ids"].tolist(), arrays["shifts"], strict=True):
            if synset in inventory.synset_numbers:
                shifts[inventory.synset_numbers[synset]] = shift
        return cls(Model.from_arrays(arrays), shifts)


@dataclass
class Decided:
    """A few decided words, as the model sees them."""

    half: int  # of all the decided words; the other half stays in the wordnet, and votes
    batch: network.Batch
    synsets: np.ndarray  # (words, candidates)
    placed: np.ndarray  # (words,) whether it is in the wordnet now, so that every answer is known
    answers: np.ndarray  # (words, candidates, outputs), like the next
    ruled: np.ndarray  # whether someone accepted or rejected just this place


def unreviewed(model: Model, inventory: Inventory) -> Reviewed:
    return Reviewed(model, np.zeros((len(inventory.ids), len(OUTPUTS)), np.float32))


def learn_from(
    verdicts: Sequence[Verdict], task: Task, ranker: Ranker, model: Model, progress: Progress
) -> Reviewed:
    """`verdicts`, oldest first, are all of words of this task."""
    inventory = ranker.taxonomy.inventory
    rulings = _rulings(verdicts, inventory)
    words = list(rulings)[-LATEST:]
    if not words:
        return unreviewed(model, inventory)
    ranker.find_in_text(words)
    halves = [words] if len(words) < FEWEST_TO_TUNE else [words[::2], words[1::2]]
    found = in_parallel(
        lambda half: list(_decided(half, halves[half], rulings, task, ranker, model)),
        range(len(halves)),
        _("Learning from decisions"),
        progress,
    )
    decided = [one for half in found for one in half]
    before = after = np.concatenate([model.score(one.batch) for one in decided])
    if sum(one.placed.sum() for one in decided) >= FEWEST_TO_TUNE:
        # Each half is scored by networks that were tuned on the other.
        blind = [_tuned(model, [one for one in decided if one.half != half]) for half in (0, 1)]
        tried = np.concatenate([blind[one.half].score(one.batch) for one in decided])
        if _mean_reciprocal_rank(tried, decided) > _mean_reciprocal_rank(before, decided):
            model, after = _tuned(model, decided), tried
    return Reviewed(model, _shifts(decided, before, after, len(inventory.ids)))


def _rulings(verdicts: Sequence[Verdict], inventory: Inventory) -> dict[Word, Rulings]:
    """A place that was found by hand is only ever accepted, so it is no ruling on a proposal."""
    rulings: dict[Word, Rulings] = defaultdict(dict)
    for verdict in verdicts:
        if (synset := inventory.synset_numbers.get(verdict.target)) is not None:
            own = rulings[verdict.word]
            relation = verdict.relation.removeprefix("instance_")
            if verdict.confidence is not None and relation in RELATIONS:
                own[RELATIONS.index(relation), synset] = verdict.accepted
    return rulings


def _decided(
    half: int,
    words: list[Word],
    rulings: dict[Word, Rulings],
    task: Task,
    ranker: Ranker,
    model: Model,
) -> Iterator[Decided]:
    taxonomy = ranker.taxonomy
    if task is Task.SYNSET:
        items = [taxonomy.inventory.synset_numbers.get(word.synset) for word in words]
    else:
        items = [taxonomy.inventory.find(word.lemma) for word in words]
    exists = np.array([item is not None for item in items])
    fold = hide(task, taxonomy, np.array([item for item in items if item is not None], int))
    row_in_fold = np.cumsum(exists) - 1
    view = ranker.view(fold.known)
    for part in chunks(len(words), WORDS_A_STEP):
        found = view.candidates(words[part])
        answers = np.zeros((*found.synsets.shape, len(OUTPUTS)), bool)
        ruled = np.zeros_like(answers)
        placed = np.zeros(len(answers), bool)
        for row, number in enumerate(range(part.start, part.stop)):
            if exists[number]:
                right = [answer[[row_in_fold[number]]].indices for answer in fold.answers]
                placed[row] = any(map(len, right))
                answers[row] = np.column_stack([np.isin(found.synsets[row], own) for own in right])
            for (output, synset), accepted in rulings[words[number]].items():
                slots = found.synsets[row] == synset
                ruled[row, slots, output] = True
                answers[row, slots, output] |= accepted and not placed[row]
        mask = found.mask[:, :, None]
        features = network.standardised(found.features, model.scale)
        batch = network.Batch(features, found.mask, found.links, found.glossed)
        yield Decided(half, batch, found.synsets, placed, answers & mask, ruled & mask)


def _tuned(model: Model, decided: list[Decided]) -> Model:
    steps = [training.Step(one.batch, one.answers, one.placed) for one in decided]
    networks = [training.tune(weights, steps, seed) for seed, weights in enumerate(model.networks)]
    return replace(model, networks=networks)


def _mean_reciprocal_rank(logits: np.ndarray, decided: list[Decided]) -> float:
    """Of each word's best right hypernym or, in a wordnet with no hierarchy, synonym."""
    answers = np.concatenate([one.answers for one in decided])
    output = HYPERNYM if answers[:, :, HYPERNYM].any() else SYNONYM
    logits, answers = logits[:, :, output], answers[:, :, output]
    best_right = np.where(answers, logits, -np.inf).max(axis=1, keepdims=True)
    return float(np.mean(answers.any(axis=1) / (1 + (logits > best_right).sum(axis=1))))


def _shifts(
    decided: list[Decided], before: np.ndarray, after: np.ndarray, synsets: int
) -> np.ndarray:
    """Corrections (synsets, outputs), from the logits `before` and `after` tuning."""
    candidates = np.concatenate([one.synsets for one in decided])
    answers = np.concatenate([one.answers for one in decided])
    ruled = np.concatenate([one.ruled for one in decided])
    known = ruled | np.concatenate([one.placed for one in decided])[:, None, None]
    shifts = np.zeros((synsets, len(OUTPUTS)), np.float32)
    for output in range(len(RELATIONS)):
        right, own = answers[:, :, output], ruled[:, :, output]
        was_off = _first_place_shift(before[:, :, output], right, known[:, :, output])
        is_off = _first_place_shift(after[:, :, output], right, known[:, :, output])
        # People accept a right card but often skip a wrong one. So if the untuned model seems to
        # have been too modest, that much is put down to their choice of cards.
        shifts[:, output] = is_off - max(was_off, 0)
        marked, changes = _synset_shifts(candidates[own], after[:, :, output][own], right[own])
        shifts[marked, output] += changes
    shifts[:, NEW_SYNSET] = shifts[:, HYPERNYM]
    return shifts


def _first_place_shift(logits: np.ndarray, right: np.ndarray, known: np.ndarray) -> float:
    """How far the first places' confidence is off, among those whose fate is `known`."""
    firsts = np.arange(len(logits)), logits.argmax(axis=1)
    counted = known[firsts] & np.isfinite(logits[firsts])
    constant = np.ones((counted.sum(), 1))
    return correction(constant, logits[firsts][counted], right[firsts][counted], SHIFT_PENALTY)[0]


def _synset_shifts(
    synsets: np.ndarray, logits: np.ndarray, accepted: np.ndarray
) -> tuple[list[int], np.ndarray]:
    """For the synsets that people often rule on, how much more than expected they accept them."""
    if accepted.all() or not accepted.any():
        return [], np.zeros(0)
    marked = [synset for synset, _ in Counter(synsets.tolist()).most_common(MARKED_SYNSETS)]
    # Which places get a verdict depends on people's habits. A free intercept takes that up.
    columns = np.column_stack([synsets[:, None] == marked, np.ones(len(synsets))])
    penalties = np.append(np.full(len(marked), SYNSET_PENALTY), 1e-3)
    return marked, correction(columns, logits, accepted, penalties)[:-1]
