"""Reviewers' verdicts, from the card, the table, a spreadsheet or the API."""

from wordnet_app.review.deciding.choices import (
    ACCEPT,
    JUNK,
    REJECT,
    SISTER,
    TOP,
    Choice,
    Conflict,
    Outcome,
)
from wordnet_app.review.deciding.verdicts import decide, decide_many

__all__ = [
    "ACCEPT",
    "JUNK",
    "REJECT",
    "SISTER",
    "TOP",
    "Choice",
    "Conflict",
    "Outcome",
    "decide",
    "decide_many",
]
