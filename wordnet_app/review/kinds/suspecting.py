"""What the kinds of card that an audit makes share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pipeline.errors import InputError
from wordnet_app.models import Project
from wordnet_app.review.choices import Choice
from wordnet_app.review.kinds.base import Kind
from wordnet_app.review.reasons import worded
from wordnet_app.wordnet.browsing.synsets import read_synsets

if TYPE_CHECKING:
    from wordnet_app.review.cards import Card

CHILDREN = 6


class Suspecting(Kind):
    acceptance = gettext_lazy("mended")
    dismissal = Kind.dismissal
    dismissed = Kind.dismissed

    def context(self, project: Project, card: "Card", query: QueryDict) -> dict[str, Any]:
        candidate = card.candidate
        keys = [key for key in (candidate.synset_id, candidate.other_id) if key]
        synsets = read_synsets(keys, paths=True, children=CHILDREN)
        return {
            "suspect": synsets.get(candidate.synset_id or 0),
            "other": synsets.get(candidate.other_id or 0),
            "suspicions": worded(candidate.detail.get("reasons", ())),
        }


def only(choices: Sequence[Choice]) -> Choice:
    if len(choices) > 1:
        raise InputError(_("Choose one way to mend “%s”.") % choices[0].word)
    return choices[0]
