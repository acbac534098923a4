"""What a reviewer asks for, and what comes of it."""

from dataclasses import dataclass, field
from datetime import datetime

from pipeline.errors import InputError
from wordnet_app.models import Candidate, Change, Decision

ACCEPT, REJECT, JUNK = Decision.Verdict.ACCEPT, Decision.Verdict.REJECT, Decision.Verdict.JUNK
# Two more ways to accept, beside a proposal's relations.
SISTER, TOP = "sister", "top"


@dataclass(slots=True, eq=False)
class Choice:
    """One verdict on one word. A rejection without a target says that nothing fits.

    Choices made together for a word work together: a hypernym and some hyponyms insert one synset between them, and
    several `new:` synonyms make one synset.
    """

    candidate: Candidate  # an unsaved one is looked up, or stored
    verdict: str
    relation: str = ""
    target: str = ""  # a synset's id, pivot:ID or new:LEMMA
    lemma: str = ""  # a correction, or the word that it is a form of
    pos: str = ""  # a correction
    gloss: str = ""
    example: str = ""
    junk: str = ""  # a Decision.Junk
    stay: bool = False  # the word has another sense, so it keeps its place in the queue
    since: datetime | None = (
        None  # when the reviewer last saw the word: a later decision is a conflict
    )

    @property
    def word(self) -> str:
        return self.lemma or self.candidate.lemma

    @property
    def word_pos(self) -> str:
        return self.pos or self.candidate.pos


@dataclass(slots=True)
class Outcome:
    change: Change | None = None  # none if nothing changed
    done: list[Choice] = field(default_factory=list)
    repeated: list[Choice] = field(default_factory=list)  # decided in the same way before
    refused: list[tuple[Choice, str]] = field(default_factory=list)  # each with the reason


class Conflict(InputError):
    """Someone decided otherwise first."""
