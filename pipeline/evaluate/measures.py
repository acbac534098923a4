"""The paper's measures and tables.

Its two accuracies divide by the words attached; `top1` and `top5` divide by all.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Place
from pipeline.evaluate.holdout import Holdout, WordSet

FREQUENCIES = (5, 20, 100, 500, 1000)
SCORE_CUTOFFS = (0.2, 1.0, 1.8, 2.6, 3.4, 4.6)
CONFIDENCE_CUTOFFS = (0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
COVERAGE_POINTS, CALIBRATION_BINS = 20, 10

Metrics = dict[str, Any]


def mean(values: Any) -> float | None:
    return round(float(np.mean(values)), 4) if len(values) else None


@dataclass
class Attachments:
    """Each word's first hypernym."""

    score: np.ndarray  # NaN for a word that was not attached
    distance: np.ndarray  # links from the nearest true hypernym

    def measure(self, among: np.ndarray, cutoff: float = -np.inf) -> Metrics:
        attached = among & (self.score >= cutoff)
        return {
            "words": int(among.sum()),
            "attached": int(attached.sum()),
            "attachment": mean(attached[among]),
            "accuracy": mean(self.distance[attached] == 0),
            "soft_accuracy": mean(0.5 ** self.distance[attached]),
        }

    def surest_first(self) -> np.ndarray:
        return np.argsort(-self.score, kind="stable")[: np.isfinite(self.score).sum()]

    def surest(self, share: float) -> float | None:
        """Accuracy in this share of all the words. One that is not attached counts as wrong."""
        order = np.argsort(-self.score, kind="stable")
        return mean(self.distance[order[: int(share * len(order))]] == 0)

    def coverage(self) -> list[Metrics]:
        """Accuracy, if only the surest share of the words were attached."""
        order = self.surest_first()
        sizes = np.unique(np.ceil(np.linspace(0, len(order), COVERAGE_POINTS + 1)).astype(int))[1:]
        return [
            {
                "coverage": round(n / len(self.score), 4),
                "accuracy": mean(self.distance[order[:n]] == 0),
            }
            for n in sizes.tolist()
        ]

    def calibration(self) -> list[Metrics]:
        bins = [
            part
            for part in np.array_split(self.surest_first()[::-1], CALIBRATION_BINS)
            if len(part)
        ]
        return [
            {"confidence": mean(self.score[part]), "accuracy": mean(self.distance[part] == 0)}
            for part in bins
        ]


def measure(places: list[list[Place]], words: WordSet, holdout: Holdout) -> Metrics:
    """Everything that is reported of one method on one set of words."""
    numbers = holdout.known.inventory.synset_numbers

    def ranked(relation: str) -> list[list[Place]]:
        return [
            sorted((p for p in own if p.relation.endswith(relation)), key=lambda p: -p.confidence)
            for own in places
        ]

    def hit_rate(relation: str, depth: int) -> float | None:
        asked = [
            (own, mx.in_row(words.gold[relation], n)) for n, own in enumerate(ranked(relation))
        ]
        if not any(own for own, _ in asked):
            return None
        return mean(
            [
                any(numbers[p.target] in gold for p in own[:depth])
                for own, gold in asked
                if len(gold)
            ]
        )

    firsts = Attachments(np.full(len(places), np.nan), np.full(len(places), np.inf))
    for n, own in enumerate(ranked("hypernym")):
        if own:
            distances = (
                holdout.distance(numbers[own[0].target], h)
                for h in mx.in_row(words.gold["hypernym"], n).tolist()
            )
            firsts.score[n], firsts.distance[n] = own[0].confidence, min(distances, default=np.inf)
    calibrated = any(places) and all(place.calibrated for own in places for place in own)
    everyone = np.ones(len(places), bool)
    return firsts.measure(everyone) | {
        "surest_sixth": firsts.surest(1 / 6),
        "top1": hit_rate("hypernym", 1),
        "top5": hit_rate("hypernym", 5),
        "synonym_top1": hit_rate("synonym", 1),
        "synonym_top5": hit_rate("synonym", 5),
        "hyponym_top5": hit_rate("hyponym", 5),
        "calibrated": calibrated,
        "by_frequency": [
            {"frequency": least} | firsts.measure(words.frequencies >= least)
            for least in FREQUENCIES
        ],
        "by_cutoff": [
            {"cutoff": cutoff} | firsts.measure(everyone, cutoff)
            for cutoff in (CONFIDENCE_CUTOFFS if calibrated else SCORE_CUTOFFS)
        ],
        "coverage": firsts.coverage(),
        "calibration": firsts.calibration() if calibrated else [],
    }
