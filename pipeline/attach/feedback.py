"""Reviewers' verdicts correct a trained model, without training it again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pipeline.attach.cards import Verdict, Word
from pipeline.attach.folds import (
    HYPERNYM,
    NEW_SYNSET,
    OUTPUTS,
    RELATIONS,
    SYNONYM,
    Fold,
    Task,
    hide,
)
from pipeline.attach.logistic import correction
from pipeline.attach.model import Model
from pipeline.attach.ranker import WORDS_AT_ONCE, Ranker, Scored
from pipeline.attach.taxonomy import Taxonomy
from pipeline.vectors.vocabulary import chunks

LATEST = 1000  # decided words that are learned from
MARKED_SYNSETS = 100  # those with the most verdicts get a correction of their own
SYNSET_PENALTY, SHIFT_PENALTY = 5.0, 5.0


class Judged(NamedTuple):
    """A proposed place that someone ruled on, as the model sees it."""

    logit: float
    synset: int
    accepted: bool


@dataclass
class Feedback:
    """Only these two: verdicts are so one-sided a sample that weighing the evidence anew by them does harm."""

    synsets: np.ndarray  # (synsets, outputs)
    shift: np.ndarray  # (outputs,)

    def apply(self, scored: Scored) -> None:
        scored.logits += self.synsets[scored.candidates.synsets] + self.shift


def learn_from(
    verdicts: Sequence[Verdict], task: Task, ranker: Ranker, model: Model
) -> Feedback | None:
    """`verdicts`, oldest first, are all of words of this task. Their words are taken out again and scored afresh."""
    taxonomy = ranker.taxonomy
    rulings: dict[Word, dict[tuple[int, int], bool]] = defaultdict(dict)
    for verdict in verdicts:
        synset = taxonomy.inventory.synset_numbers.get(verdict.target)
        if (
            synset is not None and verdict.confidence is not None
        ):  # a place found by hand is only ever accepted
            output = (
                RELATIONS.index(verdict.relation) if verdict.relation in RELATIONS else HYPERNYM
            )
            rulings[verdict.word][output, synset] = verdict.accepted
    if not (words := list(rulings)[-LATEST:]):
        return None
    view = ranker.view(_before(words, task, taxonomy).known)
    judged: list[list[Judged]] = [[] for _ in RELATIONS]
    firsts: list[list[tuple[float, bool | None]]] = [[] for _ in RELATIONS]
    for part in chunks(len(words), WORDS_AT_ONCE):
        scored = view.score(words[part], task, model)
        for word, synsets, logits in zip(
            scored.words, scored.candidates.synsets, scored.logits, strict=True
        ):
            for (output, synset), accepted in rulings[word].items():
                for slot in np.flatnonzero((synsets == synset) & np.isfinite(logits[:, output])):
                    judged[output].append(Judged(logits[slot, output], synset, accepted))
            for output, slot in enumerate(logits.argmax(axis=0)[: len(RELATIONS)]):
                if np.isfinite(logits[slot, output]):
                    firsts[output].append(
                        (
                            logits[slot, output],
                            _outcome(output, synsets[slot], rulings[word], taxonomy),
                        )
                    )
    return _fit(judged, firsts, len(taxonomy.alive))


def _before(words: list[Word], task: Task, taxonomy: Taxonomy) -> Fold:
    inventory = taxonomy.inventory
    items = [
        inventory.synset_numbers[w.synset] if task is Task.DEFINED else inventory.find(w.lemma)
        for w in words
    ]
    return hide(task, taxonomy, np.array([item for item in items if item is not None], int))


def _outcome(
    output: int, synset: int, rulings: dict[tuple[int, int], bool], now: Taxonomy
) -> bool | None:
    """Joining a synset also says that its hypernym was right. Of a place that was passed over, nothing is known."""
    joined = (
        target for (kind, target), accepted in rulings.items() if accepted and kind == SYNONYM
    )
    if output == HYPERNYM and any(now.parents[target, synset] for target in joined):
        return True
    return rulings.get((output, synset))


def _fit(
    judged: list[list[Judged]], firsts: list[list[tuple[float, bool | None]]], synsets: int
) -> Feedback:
    found = Feedback(
        np.zeros((synsets, len(OUTPUTS)), np.float32), np.zeros(len(OUTPUTS), np.float32)
    )
    for output, places in enumerate(judged):
        found.shift[output] = _shift(firsts[output])
        if len({place.accepted for place in places}) < 2:
            continue
        logits, targets, accepted = (np.array(column) for column in zip(*places, strict=True))
        marked = [synset for synset, _ in Counter(targets.tolist()).most_common(MARKED_SYNSETS)]
        # Which places get a verdict depends on the reviewer's habits. The free intercept takes that up and is dropped.
        columns = np.column_stack([targets[:, None] == marked, np.ones(len(places))])
        penalty = np.append(np.full(len(marked), SYNSET_PENALTY), 1e-3)
        found.synsets[marked, output] = correction(columns, logits, accepted, penalty)[:-1]
    for array in found.synsets, found.shift:
        array[..., NEW_SYNSET] = array[..., HYPERNYM]
    return found


def _shift(firsts: list[tuple[float, bool | None]]) -> float:
    """How far first places' confidence is off.

    A right first place is nearly always accepted, but a wrong one is often passed over. So acceptances count only as
    much as the share of the other first places that were rejected outright.
    """
    ruled = [(logit, right) for logit, right in firsts if right is not None]
    if not ruled:
        return 0
    logits, right = (np.array(column) for column in zip(*ruled, strict=True))
    outright = ((~right).sum() + 1e-9) / (len(firsts) - right.sum() + 1e-9)
    return correction(
        np.ones((len(ruled), 1)), logits, right, SHIFT_PENALTY, np.where(right, outright, 1)
    )[0]
