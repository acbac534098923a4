"""Reviewers' verdicts on candidates of any kind, from the card, the table, a sheet or the API."""

from wordnet_app.review.choices import (
    ACCEPT,
    JUNK,
    REJECT,
    SISTER,
    TOP,
    UNDECIDED,
    Choice,
    Conflict,
    Outcome,
)
from wordnet_app.review.deciding.verdicts import decide, decide_all, decide_many, preview

__all__ = [
    "ACCEPT",
    "JUNK",
    "REJECT",
    "SISTER",
    "TOP",
    "UNDECIDED",
    "Choice",
    "Conflict",
    "Outcome",
    "decide",
    "decide_all",
    "decide_many",
    "preview",
]
