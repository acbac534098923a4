"""What goes into a run of proposals, and what comes out."""

from dataclasses import dataclass, field
from typing import Literal

# What the target is to the word: hypernym, instance_hypernym, synonym or hyponym for a place, and
# any of WN-LMF's on other kinds of card.
Relation = str
Operation = Literal["add", "remove", "replace"]
PLACES_PER_RELATION = 10


@dataclass(frozen=True, slots=True)
class Word:
    """What is to be placed: a new word or, with `synset`, a synset that has no hypernym."""

    lemma: str
    pos: str = ""  # n, v, a or r; empty asks for a guess
    gloss: str = ""
    synset: str = ""
    sense: str = ""  # tells apart the cards of one lemma, as for the senses of a dictionary


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a place was proposed. The interface has a sentence for each kind, to hold the words."""

    kind: str
    words: tuple[str, ...] = ()


@dataclass(slots=True)
class Place:
    relation: Relation
    target: str
    confidence: float
    reasons: tuple[Reason, ...] = ()
    calibrated: bool = True  # false for a raw score, which is never shown as a percentage
    pattern: str = ""  # the name of the pattern that found it, if one did
    operation: Operation = "add"


@dataclass(slots=True)
class Card:
    word: Word  # with its part of speech filled in
    frequency: int
    places: list[Place] = field(default_factory=list)  # in the order that a reviewer should see
    priority: float = 1.0  # from 0 to 1; for a word, how likely it is a lemma that is worth a card


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a person decided of one place. Skips, rivals and bulk decisions are no verdicts."""

    word: Word
    relation: Relation
    target: str
    accepted: bool
    confidence: float | None = (
        None  # the probability shown at the time, if the place had been proposed
    )


@dataclass(frozen=True, slots=True)
class Note:
    """Something that a user should know about a run. `kind` outlasts the wording."""

    kind: str
    message: str
