"""What an audit finds, how likely each is to be a real fault, and which deserve a card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, NamedTuple

from pipeline.attach.cards import Place, Reason
from pipeline.questions import Question, Subject

MISPLACED, MISSING_SENSE = "misplaced", "missing_sense"
DUPLICATE, WRONG_MEMBER = "duplicate", "wrong_member"
KINDS = (MISPLACED, MISSING_SENSE, DUPLICATE, WRONG_MEMBER)
# The relations of two mends: which of two duplicates stays, and taking a word out.
KEEP, REMOVE = "keep", "remove"
FAINT_MEND = 0.015
MOST_SUSPECTS = 2000  # of a kind
# A queue in which fewer cards than this are real is not worth anybody's time.
WORTHWHILE = 0.25
# A kind whose first so many are not gets no queue, but for any that are more likely than not.
SITTING, LIKELY = 50, 0.5
UNLIKELY = 0.1  # a suspect below this gets no card, however sure those before it are
# How firmly the built-in calibration stands against a team's decisions: a dozen weigh as much.
FIRMNESS = 2.5


@dataclass
class Suspect:
    kind: str
    subject: Subject
    # The log odds that it is a real fault, before the team's decisions are counted.
    score: float
    # Best first. Each confidence is the chance that it is the right one, if there is a fault.
    mends: list[Place]
    reasons: list[Reason] = field(default_factory=list)  # for the suspicion; a mend has its own
    frequency: int = 0
    detail: dict[str, Any] = field(default_factory=dict)
    shift: float = 0  # what the team's decisions add to the score

    @property
    def probability(self) -> float:
        return 1 / (1 + math.exp(-self.score - self.shift))

    def question(self) -> Question:
        """On a card, a mend's confidence is the chance that accepting it is right."""
        offered = self.mends[:1] + [one for one in self.mends[1:] if one.confidence >= FAINT_MEND]
        places = [replace(one, confidence=one.confidence * self.probability) for one in offered]
        detail = self.detail | {
            "score": round(self.score, 3),
            "probability": round(self.probability, 3),
            "reasons": [(reason.kind, reason.words) for reason in self.reasons],
        }
        return Question(self.kind, self.subject, places, "", self.frequency, detail)


class Judgement(NamedTuple):
    """What a person made of an earlier suspect."""

    kind: str
    score: float
    was_real: bool


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))


def calibrate(suspects: Sequence[Suspect], judgements: Sequence[Judgement]) -> None:
    """Wordnets differ in how many faults they have, and teams in what they call one."""
    import numpy as np

    from pipeline.attach.logistic import correction

    for kind in {judgement.kind for judgement in judgements}:
        own = [judgement for judgement in judgements if judgement.kind == kind]
        scores = np.array([judgement.score for judgement in own])
        real = np.array([judgement.was_real for judgement in own])
        [shift] = correction(np.ones((len(own), 1)), scores, real, FIRMNESS)
        for suspect in suspects:
            if suspect.kind == kind:
                suspect.shift = float(shift)


def worth_cards(suspects: Sequence[Suspect]) -> list[Suspect]:
    """Of each kind, as many of the surest as leave a queue that is worth working through."""
    found = []
    for kind in KINDS:
        own = [one for one in suspects if one.kind == kind and one.probability >= UNLIKELY]
        expected = accumulate(one.probability for one in own)
        count = sum(real >= WORTHWHILE * cards for cards, real in enumerate(expected, 1))
        if count >= min(len(own), SITTING):
            found += own[:count]
        else:
            found += [one for one in own if one.probability > LIKELY]
    return found
