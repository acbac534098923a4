"""What a reviewer asks for, and what comes of it."""

from dataclasses import dataclass, field
from datetime import datetime

from pipeline.errors import InputError
from pipeline.targets import Target
from wordnet_app.models import Candidate, Change, Decision
from wordnet_app.review.details import Details

ACCEPT, REJECT, JUNK = Decision.Verdict.ACCEPT, Decision.Verdict.REJECT, Decision.Verdict.JUNK
# Only a gloss was typed. It is kept for the card.
UNDECIDED = "undecided"
# Two more ways to place a word, beside a proposal's relations.
SISTER, TOP = "sister", "top"
# A word joins a synset before that gets its parent, and has its parent before its children move.
PLACES = ["synonym", "hypernym", "instance_hypernym", SISTER, TOP, "hyponym"]


@dataclass(slots=True, eq=False)
class Choice:
    """One verdict on one candidate. A rejection without a relation says that nothing fits.

    Choices made together work together: a hypernym and some hyponyms insert one synset between
    them, and several `new:` synonyms make one synset.
    """

    candidate: Candidate  # an unsaved one is looked up, or stored
    verdict: str
    relation: str = ""
    target: str = ""
    lemma: str = ""  # a correction, or the word that it is a form of
    pos: str = ""  # a correction
    gloss: str = ""
    example: str = ""
    junk: str = ""  # a Decision.Junk
    operation: str = ""  # else the proposal's, or the kind's first
    stay: bool = False  # the word has another sense, so it keeps its place in the queue
    # A hyponym goes below a new synset, not below the one that the word got earlier.
    another_sense: bool = False
    # When the reviewer last saw the word: a later decision is a conflict.
    since: datetime | None = None
    # The digest of the edit that the card drew. If the edit is now another, it is refused.
    drawn: str = ""
    details: Details = field(default_factory=Details)

    @property
    def word(self) -> str:
        return self.lemma or self.candidate.lemma

    @property
    def word_pos(self) -> str:
        return self.pos or self.candidate.pos

    @property
    def aim(self) -> Target:
        return Target.parse(self.target)

    @property
    def place(self) -> tuple[str, str]:
        """The relation and the target, as a proposal or a decision holds them."""
        return ("", "") if self.relation == TOP else (self.relation, self.target)


def turn_of(choice: Choice) -> tuple[bool, int, bool]:
    """The order in which one candidate's choices are made."""
    turn = PLACES.index(choice.relation) if choice.relation in PLACES else len(PLACES)
    return choice.verdict != ACCEPT, turn, choice.aim.is_new


@dataclass(slots=True)
class Outcome:
    change: Change | None = None  # none if nothing changed
    done: list[Choice] = field(default_factory=list)
    repeated: list[Choice] = field(default_factory=list)  # decided in the same way before
    refused: list[tuple[Choice, str]] = field(default_factory=list)  # each with the reason


class Conflict(InputError):
    """Someone decided otherwise first."""
