"""What the ranker makes of the wordnet's own words and synsets, with their places hidden."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pipeline.attach import folds, sampling
from pipeline.attach.cards import Reason
from pipeline.attach.evidence.base import Explanations
from pipeline.attach.folds import Task
from pipeline.attach.model import Model
from pipeline.attach.ranker import WORDS_AT_ONCE, Ranker, Scored
from pipeline.attach.reasons import Reasons
from pipeline.attach.threads import in_parallel
from pipeline.progress import Progress
from pipeline.vectors.vocabulary import chunks

FEWEST_FOLDS = 4
# The logit of a synset that the ranker did not even consider.
UNRANKED = -14.0


@dataclass
class Ranking:
    rows: np.ndarray  # for each of the taxonomy's lemmas or synsets, its row below, or -1
    synsets: np.ndarray  # (items, candidates)
    logits: np.ndarray  # (items, candidates, outputs)
    # For each item: the explanations of its batch, and its place in that.
    explanations: list[tuple[list[Explanations], int]]
    reasons: Reasons

    def why(self, item: int, targets: list[int]) -> dict[int, tuple[Reason, ...]]:
        explanations, row = self.explanations[int(self.rows[item])]
        return self.reasons.of(explanations, row, set(targets))


def rank_hidden(
    ranker: Ranker, model: Model, task: Task, items: np.ndarray, stage: str, progress: Progress
) -> Ranking:
    """Items are synsets for Task.SYNSET, and otherwise lemmas."""
    taxonomy = ranker.taxonomy
    items = np.random.default_rng(0).permutation(items)
    # No more is hidden at once than when the ranker was trained.
    share = len(items) / len(sampling.training_items(task, taxonomy))
    count = max(FEWEST_FOLDS, round(share * sampling.FOLDS))
    parts = [part for part in np.array_split(items, count) if len(part)]

    def score(hidden: np.ndarray) -> Iterator[Scored]:
        fold = folds.hide(task, taxonomy, hidden)
        view = ranker.view(fold.known)
        for part in chunks(len(hidden), WORDS_AT_ONCE):
            yield view.score(fold.words[part], model)

    def keep(hidden: np.ndarray) -> list[tuple[np.ndarray, np.ndarray, list[Explanations]]]:
        """Not the features, which are large."""
        return [
            (one.candidates.synsets, one.logits.astype(np.float32), one.candidates.explanations)
            for one in score(hidden)
        ]

    batches = [batch for kept in in_parallel(keep, parts, stage, progress) for batch in kept]
    synsets, logits, _ = zip(*batches, strict=True)
    rows = np.full(max(taxonomy.senses.shape), -1)
    rows[items] = np.arange(len(items))
    return Ranking(
        rows,
        np.concatenate(synsets),
        np.maximum(np.concatenate(logits), UNRANKED),
        [(explained, row) for own, _, explained in batches for row in range(len(own))],
        Reasons(taxonomy),
    )
