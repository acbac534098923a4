"""What a card asks about, and the answers proposed for it. Synsets are named by their ids."""

from dataclasses import dataclass, field
from typing import Any

from pipeline.attach.cards import Place


@dataclass(frozen=True, slots=True)
class WordSubject:
    lemma: str
    pos: str
    # Tells apart a word's cards: the senses in a dictionary or a list.
    sense: str = ""


@dataclass(frozen=True, slots=True)
class SynsetSubject:
    synset: str
    # Tells apart several cards of one kind about one synset.
    sense: str = ""


@dataclass(frozen=True, slots=True)
class SenseSubject:
    """A word as a member of a synset."""

    synset: str
    lemma: str


@dataclass(frozen=True, slots=True)
class LinkSubject:
    """Two synsets, such as a child and its hypernym."""

    synset: str
    other: str


@dataclass(frozen=True, slots=True)
class ConceptSubject:
    """A synset of the pivot."""

    concept: str


Subject = WordSubject | SynsetSubject | SenseSubject | LinkSubject | ConceptSubject


@dataclass(slots=True)
class Question:
    """One card. With its kind, a subject stands for one candidate, however often it is asked."""

    kind: str
    subject: Subject
    # In the order that a reviewer should see them. No two share a relation and a target.
    places: list[Place] = field(default_factory=list)
    gloss: str = ""
    frequency: int = 0
    # Any JSON that the kind's template needs.
    detail: dict[str, Any] = field(default_factory=dict)
